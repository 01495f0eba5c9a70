import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import { type Id, lookup, rows } from "../../engine/model/ids";
import { currentProject } from "../document/derived";
import { useDocument } from "../document/document";
import { Chooser, type Option } from "./chooser";
import { RowIcon } from "./row-link";

/** `none` is what to call having no kind, where that is allowed. */
export function kindOptions(
  choose: (kind: Id | undefined) => void,
  none?: string,
  isAllowed: (kind: Id) => boolean = () => true,
): Option[] {
  const kinds = rows(currentProject().kinds).filter(([id]) => isAllowed(id));
  return [
    ...kinds.map(([id, { label }]) => ({
      label,
      icon: () => <RowIcon row={{ table: "kinds", id }} />,
      choose: () => choose(id),
    })),
    ...(none === undefined ? [] : [{ label: none, choose: () => choose(undefined) }]),
  ];
}

interface Props {
  label: string;
  value: Id | undefined;
  onChange: (kind: Id | undefined) => void;
  none?: string;
  className?: string;
}

export function KindPicker({ label, value, onChange, none, className = "field picker grow" }: Props): ReactNode {
  const name = useDocument(({ project }) =>
    value === undefined ? none : (lookup(project.kinds, value)?.label ?? value),
  );
  const isToken = className === "token";
  return (
    <Chooser label={`${label}: ${name}`} className={className} options={() => kindOptions(onChange, none)}>
      {!isToken && value !== undefined && <RowIcon row={{ table: "kinds", id: value }} />}
      <span className="grow clip">{isToken ? name?.toLowerCase() : name}</span>
      {!isToken && <ChevronDown size={14} aria-hidden />}
    </Chooser>
  );
}
