import type { ReactNode } from "react";
import { isWorkedOut, oppositeOf } from "../../../engine/model/facts";
import type { Id } from "../../../engine/model/ids";
import { LIMITS } from "../../../engine/model/limits";
import { type Appearance, APPEARANCES, type Fact, type Meaning, type Range } from "../../../engine/model/project";
import { setFields } from "../../commands/row-edits";
import { settingOf, useProject } from "../../document/derived";
import { SingleCondition } from "../../forms/conditions";
import { Check, Line, NumberField, Section, Select, TextField } from "../../forms/fields";
import { gistOf, withPlaceholders } from "../../forms/fitting";
import { LevelLine } from "../../forms/level-picker";
import { NameField, Page } from "../../forms/page";
import { Roles } from "../../forms/roles";
import { FACT_SORTS, sortOf } from "../../forms/row-link";

const MEANINGS: [Meaning | undefined, string][] = [
  [undefined, "Nothing special"],
  ["location", "Where something is"],
  ["carrying", "Who carries what"],
  ["membership", "Who is in which group"],
  ["together", "Being in one area"],
  ["route", "Having a way to an area"],
];

function Bounds({ range, onChange }: { range: Range; onChange: (range: Range) => void }): ReactNode {
  const field = (label: string, name: keyof Range, least: number): ReactNode => (
    <NumberField
      label={label}
      value={range[name] ?? 1}
      least={least}
      most={LIMITS.amount}
      isWhole
      onChange={(value) => onChange({ ...range, [name]: value })}
    />
  );
  return (
    <Section title="Range">
      <div className="row wrap">
        From {field("Least", "least", -LIMITS.amount)} to {field("Most", "most", -LIMITS.amount)} by{" "}
        {field("Step", "step", 1)}
      </div>
      <p className="muted">An event that would take it out of range cannot happen. Fewer, larger steps plan faster.</p>
      <Line label="By itself">
        <NumberField
          label="Gain an hour"
          value={range.perHour ?? 0}
          onChange={(perHour) => onChange({ ...range, perHour: perHour || undefined })}
        />
        <span className="muted">an hour in daily life, as a drive</span>
      </Line>
    </Section>
  );
}

function appearancesFor({ counter, roles = [] }: Fact): [Appearance, string][] {
  if (counter) return roles.length === 1 ? [["gauge", `A gauge over the ${roles[0].id}`]] : [];
  return APPEARANCES.flatMap((each): [Appearance, string][] => {
    if (each === "path" || each === "barrier")
      return roles.length === 2 ? [[each, `A ${each} from one area to the other`]] : [];
    return each === "gauge" || roles.length === 0 ? [] : [[each, `The ${roles[0].id}: ${each.replace("-", " ")}`]];
  });
}

export function FactPage({ id }: { id: Id }): ReactNode {
  const project = useProject();
  const row = { table: "facts", id } as const;
  const fact = project.facts[id];
  const { sentence, opposite, roles = [], single, symmetric, fixed, counter, means, builtIn, shows } = fact;
  const set = (fields: Partial<Fact>): void => setFields(row, fields);
  const braced = (text: string): string =>
    withPlaceholders(text, [...roles.map((role) => role.id), ...(counter ? ["amount"] : [])]);
  const isStored = !isWorkedOut(fact);
  const isRelation = isStored && !counter && roles.length > 1;
  const appearances = appearancesFor(fact);
  return (
    <Page row={row} noun={FACT_SORTS[sortOf(fact)].name}>
      <div className="section">
        <Line label="Says">
          <NameField
            row={row}
            label="Sentence"
            value={sentence}
            onChange={(next) => set({ sentence: braced(next) })}
            gist={(typed) => gistOf(braced(typed))}
          />
        </Line>
        {!counter && (
          <Line label="If not">
            <TextField
              label="Opposite"
              placeholder={oppositeOf(fact)}
              value={opposite}
              onChange={(typed) => set({ opposite: braced(typed) || undefined })}
            />
          </Line>
        )}
        <p className="muted">
          A role's name{counter && ", or the word amount,"} in the sentence stands for{" "}
          {counter ? "its value" : "whoever plays it"}.
        </p>
      </div>
      <Roles owner={row} roles={roles} />
      {counter && <Bounds range={counter} onChange={(next) => set({ counter: next })} />}
      {means !== undefined && (
        <SingleCondition
          title="Holds when"
          adding="Add a condition"
          context={{ setting: settingOf(project), names: roles }}
          text={means}
          onChange={(text) => set({ means: text || "true" })}
        />
      )}
      <Section title="Behaviour">
        <LevelLine row={row} />
        {(symmetric ?? (isRelation && roles.length === 2 && roles[0].kind === roles[1].kind)) && (
          <Check
            label="Symmetric"
            hint="It always holds both ways round."
            value={symmetric}
            onChange={(next) => set({ symmetric: next })}
          />
        )}
        {isStored && (
          <Check label="Fixed" hint="No event may change it." value={fixed} onChange={(next) => set({ fixed: next })} />
        )}
        {isStored && !counter && roles.length > 0 && (
          <Line label="At a time">
            <Select
              label="At a time"
              className="grow"
              value={single}
              options={[[undefined, "Any number"], ...roles.map((role) => [role.id, `Only one ${role.id}`] as const)]}
              onChange={(next) => set({ single: next })}
            />
          </Line>
        )}
        {appearances.length > 0 && (
          <Line label="Shows as">
            <Select
              label="Shows as"
              className="grow"
              value={shows}
              options={[[undefined, "Nothing to see"], ...appearances]}
              onChange={(next) => set({ shows: next })}
            />
          </Line>
        )}
        {(builtIn ?? (isRelation && roles.length === 2)) && (
          <Line label="Staged as">
            <Select
              label="Staged as"
              className="grow"
              value={builtIn}
              options={MEANINGS}
              onChange={(next) => set({ builtIn: next })}
            />
          </Line>
        )}
      </Section>
    </Page>
  );
}
