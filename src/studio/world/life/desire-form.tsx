import { ChevronDown, ChevronRight, X } from "lucide-react";
import type { ReactNode } from "react";
import { plainestCharacter } from "../../../engine/editing/kinds";
import { capitalise } from "../../../engine/logic/describe";
import { plainSentence } from "../../../engine/model/facts";
import { shownRange } from "../../../engine/model/gauges";
import { type Id, lookup, rows } from "../../../engine/model/ids";
import type { Desire } from "../../../engine/model/life";
import { settingOf, useProject } from "../../document/derived";
import { colorOf } from "../../forms/colors";
import { SingleCondition } from "../../forms/conditions";
import { Check, IconButton, Line, NumberField, Select, TextField } from "../../forms/fields";
import { IntentionPicker } from "../../forms/intention-picker";
import { KindPicker } from "../../forms/kind-picker";
import { timeOfDay } from "../../stage/clock";

interface Props {
  kind: Id;
  isGenius: boolean;
  desire: Desire;
  /** Without a desire, it is removed. */
  onChange: (desire?: Desire) => void;
}

export const hoursText = ([from, to]: [number, number]): string => `${timeOfDay(from)}–${timeOfDay(to)}`;

function TimeField({
  label,
  value,
  onChange,
}: {
  label: string;
  value: number;
  onChange: (hours: number) => void;
}): ReactNode {
  function type(text: string): void {
    const [hours, minutes] = text.split(":").map(Number);
    onChange(Math.round((hours + minutes / 60) * 1e4 + 0.49) / 1e4);
  }
  return (
    <TextField
      type="time"
      label={label}
      className="time"
      value={timeOfDay(value).padStart(5, "0")}
      check={(text) => (text ? undefined : "It needs both the hour and the minutes.")}
      onChange={type}
    />
  );
}

function Fields({ kind, isGenius, desire, onChange }: Props): ReactNode {
  const project = useProject();
  const { intention, hours, drive, above, when, who, priority = 0, urgent, once } = desire;
  function set(fields: Partial<Desire>): void {
    const next = { ...desire, ...fields };
    for (const [name, value] of Object.entries(next))
      if (value === undefined || value === false) Reflect.deleteProperty(next, name);
    onChange(next);
  }
  const counters = rows(project.facts).filter(([, { counter, roles }]) => counter && roles?.length === 1);
  function driveBy(id: Id | undefined): void {
    const [least, most] = shownRange(lookup(project.facts, id ?? "")?.counter);
    set({ drive: id, above: id === undefined ? undefined : least + (most - least) * 0.8 });
  }
  const names = isGenius
    ? [
        { id: "who", kind: who ?? plainestCharacter(project) },
        { id: "place", kind },
      ]
    : [{ id: "who", kind }];
  return (
    <div className="section desire-fields">
      <Line label="To">
        <IntentionPicker label="Intention" value={intention} onChange={(next) => next && set({ intention: next })} />
      </Line>
      {isGenius && (
        <Line label="Given to">
          <KindPicker label="Given to" none="Anyone inside" value={who} onChange={(next) => set({ who: next })} />
        </Line>
      )}
      <Line label="Hours">
        {hours && (
          <>
            <TimeField label="From" value={hours[0]} onChange={(from) => set({ hours: [from, hours[1]] })} />
            <TimeField label="Until" value={hours[1]} onChange={(to) => set({ hours: [hours[0], to] })} />
          </>
        )}
        <Check label="At any hour" value={!hours} onChange={(isAny) => set({ hours: isAny ? undefined : [9, 17] })} />
      </Line>
      <Line label="Drive">
        <Select
          label="Drive"
          className="grow"
          value={drive}
          options={[
            [undefined, "None"],
            ...counters.map(([id, fact]) => [id, capitalise(plainSentence(fact))] as const),
          ]}
          onChange={driveBy}
        />
        {drive !== undefined && (
          <NumberField label="From when it reaches" unit="+" value={above} onChange={(next) => set({ above: next })} />
        )}
      </Line>
      <Line label="Priority">
        <NumberField label="Priority" value={priority} onChange={(next) => set({ priority: next || undefined })} />
        <span className="muted">The highest is taken first</span>
      </Line>
      <Check
        label="Urgent"
        hint="It interrupts what has a lower priority."
        value={urgent}
        onChange={(next) => set({ urgent: next })}
      />
      <Check label="Once a day" value={once} onChange={(next) => set({ once: next })} />
      <SingleCondition
        title="Only if"
        adding="Add a condition"
        context={{ setting: settingOf(project), names, isLife: true }}
        text={when}
        onChange={(text) => set({ when: text || undefined })}
      />
    </div>
  );
}

export function DesireForm({
  isOpen,
  onToggle,
  ...props
}: Props & { isOpen: boolean; onToggle: () => void }): ReactNode {
  const project = useProject();
  const { intention, hours, drive, above, when, urgent } = props.desire;
  const name = lookup(project.intentions, intention)?.label ?? intention;
  const terms = [hours && hoursText(hours), drive && `${drive} ≥ ${above}`, when && "if…", urgent && "urgent"].filter(
    Boolean,
  );
  return (
    <li>
      <div className="row">
        <button className="library-item link grow" aria-expanded={isOpen} onClick={onToggle}>
          {isOpen ? <ChevronDown size={14} aria-hidden /> : <ChevronRight size={14} aria-hidden />}
          <i className="swatch" style={{ background: colorOf(project, intention) }} />
          <span className="grow clip">{name}</span>
          <small className="muted">{terms.join(", ") || "at any time"}</small>
        </button>
        <IconButton label={`Remove the desire: ${name}`} onClick={() => props.onChange()}>
          <X size={14} aria-hidden />
        </IconButton>
      </div>
      {isOpen && <Fields {...props} />}
    </li>
  );
}
