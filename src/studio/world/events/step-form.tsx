import { ChevronDown, MousePointerClick, Pencil, WrapText } from "lucide-react";
import type { ReactNode } from "react";
import { capitalise } from "../../../engine/logic/describe";
import { STAGED_LEVEL } from "../../../engine/logic/routine";
import { lookup } from "../../../engine/model/ids";
import type { Behavior } from "../../../engine/model/project";
import { nodeAt } from "../../../engine/model/trees";
import { commands } from "../../commands/commands";
import { setStep } from "../../commands/tree-edits";
import { useDocument } from "../../document/document";
import { Chooser, type Option } from "../../forms/chooser";
import { SingleCondition } from "../../forms/conditions";
import { Check, IconButton, Line, NumberField, Select } from "../../forms/fields";
import { IntentionPicker } from "../../forms/intention-picker";
import { useTopLevel } from "../../forms/level-picker";
import { Optional } from "../../forms/optional";
import { Participant } from "../../forms/statement";
import { STEPS } from "../../forms/steps";
import { CommandButton } from "../../ui/command-button";
import { pick, useView } from "../../view/view";
import { type OpenAction, useField } from "./open-action";
import { type Props, Staging } from "./staging-fields";
import { callOptions } from "./step-picker";

const CONTROLS = [
  ["sequence", "Sequence: one after another"],
  ["selector", "Selector: the first that succeeds"],
  ["all", "Parallel: until all have ended"],
  ["any", "Parallel: until one succeeds"],
] as const;

function Call({ open, node, onChange }: Props<Extract<Behavior, { type: "call" }>>): ReactNode {
  const affordance = useDocument(({ project }) => lookup(project.affordances, node.affordance));
  return (
    <>
      <Line label="Uses">
        <Chooser
          label="Affordance"
          className="field picker grow"
          options={() => callOptions(open, (call) => onChange({ ...call, level: node.level }))}
        >
          <span className="grow clip">{affordance?.label ?? node.affordance}</span>
          <ChevronDown size={14} aria-hidden />
        </Chooser>
        <IconButton label="Edit the affordance" onClick={() => pick([{ table: "affordances", id: node.affordance }])}>
          <Pencil size={14} aria-hidden />
        </IconButton>
      </Line>
      {affordance?.roles.map(({ id, kind }) => (
        <Line key={id} label={capitalise(id)}>
          <Participant
            context={open.context}
            label={id}
            kind={kind}
            value={lookup(node.cast, id)}
            onChange={(name) => onChange({ ...node, cast: { ...node.cast, [id]: name } })}
          />
        </Line>
      ))}
    </>
  );
}

function Achieve({ open, node, onChange }: Props<Extract<Behavior, { type: "achieve" }>>): ReactNode {
  const given = node.with ?? [];
  function give(id: string, isGiven: boolean): void {
    const next = isGiven ? [...given, id] : given.filter((each) => each !== id);
    onChange({ ...node, with: next.length > 0 ? next : undefined });
  }
  return (
    <>
      <Line label="Intends to">
        <IntentionPicker
          label="Intention"
          value={node.intention}
          onChange={(intention) => intention && onChange({ ...node, intention })}
        />
      </Line>
      <Line label="With">
        {open.context.names
          .filter(({ id }) => id !== open.doer)
          .map(({ id }) => (
            <Check key={id} label={id} value={given.includes(id)} onChange={(isGiven) => give(id, isGiven)} />
          ))}
      </Line>
      <p className="muted">
        They take the most suitable way on offer. What is ticked fills the first role that it fits.
      </p>
    </>
  );
}

function Fields(props: Props): ReactNode {
  const { open, node, onChange } = props;
  if ("children" in node) {
    const { children, level } = node;
    const become = (sort: (typeof CONTROLS)[number][0]): void =>
      onChange(
        sort === "all" || sort === "any"
          ? { type: "parallel", until: sort, children, level }
          : { type: sort, children, level },
      );
    return (
      <Line label="Runs as">
        <Select
          label="Runs as"
          className="grow"
          value={node.type === "parallel" ? node.until : node.type}
          options={CONTROLS}
          onChange={become}
        />
      </Line>
    );
  }
  if (node.type === "loop") {
    const count = typeof node.until === "number" ? node.until : 2;
    return (
      <Line label="Repeats">
        <Select
          label="Repeats"
          value={node.until}
          options={[
            [count, "A number of times"],
            ["success", "Until it succeeds"],
            ["failure", "Until it fails"],
            ["forever", "Forever"],
          ]}
          onChange={(until) => onChange({ ...node, until })}
        />
        {node.until === count && (
          <NumberField
            label="Times"
            value={count}
            least={1}
            most={10_000}
            isWhole
            onChange={(until) => onChange({ ...node, until })}
          />
        )}
      </Line>
    );
  }
  if (node.type === "condition")
    return (
      <SingleCondition
        title="Goes on only if"
        adding="Add a test"
        context={open.context}
        text={node.test}
        onChange={(text) => onChange({ ...node, test: text || "true" })}
      />
    );
  if (node.type === "set")
    return (
      <SingleCondition
        title="From here on"
        adding="Add a change"
        context={{ ...open.context, isEffect: true }}
        text={node.effect}
        onChange={(text) => onChange({ ...node, effect: text || "true" })}
      />
    );
  if (node.type === "achieve") return <Achieve {...props} node={node} />;
  return node.type === "call" ? <Call {...props} node={node} /> : <Staging {...props} />;
}

export function StepForm({ open }: { open: OpenAction }): ReactNode {
  const name = useView((view) => view.node) ?? "";
  const top = useTopLevel();
  const levels = Array.from({ length: top - STAGED_LEVEL }, (_, i) => STAGED_LEVEL + 1 + i);
  const node = nodeAt(useField(open.row, "tree"), name);
  if (!node) {
    return (
      <div className="empty">
        <MousePointerClick size={22} aria-hidden />
        <p>Select a step to edit it. Drag one to move it.</p>
      </div>
    );
  }
  const { icon: Icon, name: title, group } = STEPS[node.type];
  const onChange = (next: Behavior): void => setStep(name, next);
  const wrappers: Behavior[] = [
    { type: "sequence", children: [node] },
    { type: "selector", children: [node] },
    { type: "parallel", until: "all", children: [node] },
    { type: "loop", until: 2, child: "children" in node ? node : { type: "sequence", children: [node] } },
  ];
  const wrappings = (): Option[] =>
    wrappers.map((wrapper) => ({
      label: STEPS[wrapper.type].name,
      note: STEPS[wrapper.type].note,
      choose: () => onChange(wrapper),
    }));
  return (
    <>
      <div className="bar page-bar">
        <Icon size={16} aria-hidden />
        <h2 className="grow clip">{title}</h2>
        <CommandButton command={commands.stepEarlier} />
        <CommandButton command={commands.stepLater} />
        <Chooser label="Put it inside" placeholder="Put it inside a…" className="button icon" options={wrappings}>
          <WrapText size={16} aria-hidden />
        </Chooser>
        <CommandButton command={commands.duplicateStep} />
        <CommandButton command={commands.deleteStep} />
      </div>
      <div className="scroll page" key={name}>
        <div className="section">
          <Fields open={open} node={node} onChange={onChange} />
          {group !== "Logic" && (
            <Optional feature="levels of detail">
              <Line label="Acted at">
                <Select
                  label="Level of detail"
                  value={node.level}
                  options={[
                    [undefined, "Any level that is seen"],
                    ...levels.map((level) => [level, `Level ${level} and up`] as const),
                  ]}
                  onChange={(level) => onChange({ ...node, level })}
                />
              </Line>
            </Optional>
          )}
        </div>
      </div>
    </>
  );
}
