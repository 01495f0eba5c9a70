import type { ReactNode } from "react";
import { isUsuallyObvious, isWorkedOut, oppositeOf, rangeOf } from "../../../engine/model/facts";
import type { Id } from "../../../engine/model/ids";
import { type Appearance, APPEARANCES, type Fact, type Meaning } from "../../../engine/model/project";
import { editRow, setFields } from "../../commands/row-edits";
import { settingOf, useProject } from "../../document/derived";
import { SingleCondition } from "../../forms/conditions";
import { Check, Line, Section, Select, TextField } from "../../forms/fields";
import { gistOf, withPlaceholders } from "../../forms/fitting";
import { LevelLine } from "../../forms/level-picker";
import { Optional } from "../../forms/optional";
import { NameField, Page } from "../../forms/page";
import { Roles } from "../../forms/roles";
import { FACT_SORTS, sortOf } from "../../forms/row-link";
import { ValueField } from "../../forms/value-field";
import { LastingForm } from "./lasting-form";
import { RangeForm } from "./range-form";

const MEANINGS: [Meaning | undefined, string][] = [
  [undefined, "Nothing special"],
  ["location", "Where something is"],
  ["carrying", "Who carries what"],
  ["membership", "Who is in which group"],
  ["together", "Being in one area"],
  ["route", "Having a way to an area"],
];

function appearancesFor({ counter, text, roles = [] }: Fact): [Appearance, string][] {
  if (text) return [];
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
  const isValue = rangeOf(fact) !== undefined;
  const braced = (text: string): string =>
    withPlaceholders(text, [...roles.map((role) => role.id), ...(isValue ? ["amount"] : [])]);
  const isStored = !isWorkedOut(fact);
  const isRelation = isStored && !isValue && roles.length > 1;
  const appearances = appearancesFor(fact);
  const isObvious = isUsuallyObvious(fact);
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
        {!isValue && (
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
          A role's name{isValue && ", or the word amount,"} in the sentence stands for{" "}
          {isValue ? "its value" : "whoever plays it"}.
        </p>
      </div>
      <Roles owner={row} roles={roles} />
      {counter && <RangeForm range={counter} onChange={(next) => set({ counter: next })} />}
      {fact.text && (
        <Section title="Text">
          <Line label="Starts as">
            <ValueField
              label="Starts as"
              value={fact.text.initial ?? ""}
              onChange={(initial) => set({ text: { initial: String(initial) || undefined } })}
            />
            <span className="muted">unless told otherwise</span>
          </Line>
        </Section>
      )}
      {means !== undefined && (
        <SingleCondition
          title="Holds when"
          adding="Add a condition"
          context={{ setting: settingOf(project), names: roles }}
          text={means}
          onChange={(text) => set({ means: text || "true" })}
        />
      )}
      <LastingForm fact={fact} onChange={set} />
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
        {isStored && !isValue && roles.length > 0 && (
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
        <Optional feature="motives">
          {isStored && (
            <Line label="Noticed">
              <Select
                label="Noticed"
                className="grow"
                value={fact.obvious ?? isObvious}
                options={[
                  [true, "By whoever is there"],
                  [false, "Only as it happens"],
                ]}
                onChange={(next) =>
                  editRow(
                    row,
                    "Edit what is noticed",
                    (own) => void (next === isObvious ? delete own.obvious : (own.obvious = next)),
                  )
                }
              />
            </Line>
          )}
          {!isValue && roles.length === 1 && (
            <Check
              label="Says who is able to see"
              hint="Nobody else witnesses or notices anything."
              value={builtIn === "sight"}
              onChange={(isSight) => set({ builtIn: isSight ? "sight" : undefined })}
            />
          )}
        </Optional>
        {builtIn !== "sight" && (builtIn ?? (isRelation && roles.length === 2)) && (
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
