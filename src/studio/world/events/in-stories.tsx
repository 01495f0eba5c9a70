import { Clapperboard } from "lucide-react";
import type { ReactNode } from "react";
import type { StoryEvent } from "../../../engine/model/project";
import { addEvent } from "../../commands/adding";
import { openSymbol } from "../../commands/navigation";
import { setFields } from "../../commands/row-edits";
import { currentProject } from "../../document/derived";
import { Dialogue } from "../../forms/dialogue";
import { Check, Line, NumberField, Section, TextField } from "../../forms/fields";
import { showWorkspace } from "../../view/view";
import { type OpenAction, useField } from "./open-action";

interface Props {
  open: OpenAction;
}

function Categories(): ReactNode {
  const names = new Set(Object.values(currentProject().events).flatMap(({ category }) => category ?? []));
  return (
    <datalist id="categories">
      {[...names].sort().map((name) => (
        <option key={name} value={name} />
      ))}
    </datalist>
  );
}

export function OnTheBoard({ open: { row } }: Props): ReactNode {
  const set = (fields: Partial<StoryEvent>): void => setFields(row, fields);
  return (
    <Section title="On the storyboard">
      <Line label="Category">
        <TextField
          label="Category"
          list="categories"
          placeholder="Events"
          value={useField(row, "category")}
          onChange={(next) => set({ category: next || undefined })}
        />
        <Categories />
      </Line>
      <Line label="Cost">
        <NumberField label="Cost" value={useField(row, "cost") ?? 1} least={0} onChange={(cost) => set({ cost })} />
        <span className="muted">How much the planner avoids it</span>
      </Line>
      <Check
        label="A move"
        hint="It is folded into the card that it serves."
        value={useField(row, "move")}
        onChange={(move) => set({ move })}
      />
      <Check
        label="One object may fill several roles"
        value={useField(row, "overlappingRoles")}
        onChange={(overlappingRoles) => set({ overlappingRoles })}
      />
      <Check
        label="Optional"
        hint="It is no problem if this world has no use for it."
        value={useField(row, "optional")}
        onChange={(optional) => set({ optional })}
      />
      <div>
        <button className="button outlined" onClick={() => [showWorkspace("story"), addEvent(row.id)]}>
          <Clapperboard size={15} aria-hidden /> Add it to the story
        </button>
      </div>
    </Section>
  );
}

export function UsualLines({ open: { row, context } }: Props): ReactNode {
  const roles = context.names.filter(
    ({ kind }) => kind === undefined || context.setting.domainById.get(kind)?.character,
  );
  return (
    <Section title="What is said">
      <Dialogue
        lines={useField(row, "lines") ?? []}
        speakers={roles.map(({ id }) => ({ who: id, name: `the ${id}` }))}
        event={row.id}
        placeholder={`With {${context.names.at(-1)?.id ?? "role"}} for a name`}
        onChange={(lines) => setFields(row, { lines })}
      />
      <p className="muted small-print">
        Said wherever its card has no lines of its own, as on those that the planner adds. #greeting# takes a variation
        from{" "}
        <button className="way" onClick={() => openSymbol(undefined)}>
          the grammar
        </button>
        .
      </p>
    </Section>
  );
}
