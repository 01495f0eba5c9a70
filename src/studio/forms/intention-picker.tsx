import { ChevronDown, Goal, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { addIntention } from "../../engine/editing/life";
import { capitalise } from "../../engine/logic/describe";
import { type Id, lookup, rows } from "../../engine/model/ids";
import { currentProject } from "../document/derived";
import { useDocument } from "../document/document";
import { revise } from "../document/edits";
import { Gesture } from "../document/gesture";
import { Chooser, type Option } from "./chooser";

interface Props {
  label: string;
  /** What to call having none, where that is allowed. */
  none?: string;
  onChange: (intention: Id | undefined) => void;
}

/** Typing a name that none has offers to make it. */
export function IntentionChooser({
  label,
  none,
  onChange,
  className,
  children,
}: Props & { className: string; children: ReactNode }): ReactNode {
  const options = (): Option[] => [
    ...rows(currentProject().intentions).map(([id, intention]) => ({
      label: intention.label,
      icon: () => <Goal size={15} aria-hidden />,
      choose: () => onChange(id),
    })),
    ...(none === undefined ? [] : [{ label: none, choose: () => onChange(undefined) }]),
  ];
  function create(name: string): void {
    const { project, id } = addIntention(currentProject(), capitalise(name));
    new Gesture().run(() => [revise("New intention", () => project), onChange(id)]);
  }
  const more = (typed: string): Option[] =>
    typed.trim() === "" || options().some((each) => each.label.toLowerCase() === typed.trim().toLowerCase())
      ? []
      : [
          {
            label: `New intention: “${typed.trim()}”`,
            icon: () => <Plus size={15} aria-hidden />,
            choose: () => create(typed.trim()),
          },
        ];
  return (
    <Chooser
      label={label}
      placeholder="Find an intention, or name a new one"
      className={className}
      options={options}
      invent={more}
    >
      {children}
    </Chooser>
  );
}

export function IntentionPicker({ value, label, ...props }: Props & { value: Id | undefined }): ReactNode {
  const name = useDocument(({ project }) =>
    value === undefined ? props.none : (lookup(project.intentions, value)?.label ?? value),
  );
  return (
    <IntentionChooser {...props} label={`${label}: ${name}`} className="field picker grow">
      <span className="grow clip">{name}</span>
      <ChevronDown size={14} aria-hidden />
    </IntentionChooser>
  );
}
