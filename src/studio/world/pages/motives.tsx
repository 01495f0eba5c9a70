/** What a character, or each of a kind, wants and wrongly believes. */
import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { describeWant } from "../../../engine/logic/describe-wants";
import { capitalise } from "../../../engine/logic/describe";
import { printAmount } from "../../../engine/logic/print";
import { SELF } from "../../../engine/logic/wants";
import { ancestry } from "../../../engine/model/kinds";
import { labelOf, type Ref, rowAt } from "../../../engine/model/tables";
import { setFields } from "../../commands/row-edits";
import { useDocument } from "../../document/document";
import { Chooser, type Option } from "../../forms/chooser";
import { Conditions } from "../../forms/conditions";
import { Check, Line, Select } from "../../forms/fields";
import { type Context, sentenceFor, suggestionsFor } from "../../forms/fitting";
import { useUnmovedSetting } from "./unmoved-setting";
import { useOfObject } from "./use-of-object";

type Owner = Ref<"kinds" | "objects">;

const AUTONOMIES = [
  [undefined, "Does nothing"],
  ["goals", "Pursues these goals in turn"],
  ["free", "Does any event that it can"],
  ["goals-then-free", "Pursues them, then does anything"],
] as const;

function amountOptions(context: Context, add: (want: string) => void): Option[] {
  return suggestionsFor(context).flatMap(({ statement }) => {
    if (statement.op !== "compare" || statement.sign !== ">=" || statement.left.op !== "reading") return [];
    const { left } = statement;
    return ["more", "less"].map((direction) => ({
      label: sentenceFor(context, context.setting.source.facts[left.fact], left.args, true, direction),
      choose: () => add(`${direction} ${printAmount(left)}`),
    }));
  });
}

function Conduct({ id }: { id: string }): ReactNode {
  const row = { table: "objects", id } as const;
  return (
    <>
      <Check
        label="Does whatever the story needs"
        hint="Complete then asks for no reason, whatever they want."
        value={useOfObject(id, (object) => object.obliging)}
        onChange={(obliging) => setFields(row, { obliging })}
      />
      <Line label="Unbidden">
        <Select
          label="What it does unbidden"
          className="grow"
          value={useOfObject(id, (object) => object.autonomy)}
          options={AUTONOMIES}
          onChange={(autonomy) => setFields(row, { autonomy })}
        />
      </Line>
    </>
  );
}

export function Motives({ row }: { row: Owner }): ReactNode {
  const setting = useUnmovedSetting();
  const isKind = row.table === "kinds";
  const goals = useDocument(({ project }) => rowAt(project, row)?.goals);
  const mistakes = useDocument(({ project }) => rowAt(project, row)?.mistakes);
  const name = useDocument(({ project }) => labelOf(project, row));
  const kind = useDocument(({ project }) => (isKind ? row.id : project.objects[row.id]?.kind));
  const label = isKind ? `the ${name.toLowerCase()}` : name;
  const context: Context = { setting, names: setting.entityById.has(SELF) ? [] : [{ id: SELF, kind, label }] };
  const { kinds } = setting.source;
  const inherited = ancestry(kinds, kind)
    .slice(isKind ? 1 : 0)
    .reverse()
    .flatMap(
      (each) => kinds[each].goals?.filter((text) => !goals?.includes(text)).map((text) => ({ each, text })) ?? [],
    );
  const amounts = (): Option[] => amountOptions(context, (want) => setFields(row, { goals: [...(goals ?? []), want] }));
  return (
    <>
      <Conditions
        title="Wants"
        adding="Add a want"
        isRanked
        context={{ ...context, isWant: true }}
        texts={goals}
        onChange={(next) => setFields(row, { goals: next })}
        before={inherited.map(({ each, text }) => (
          <p key={`${each} ${text}`} className="muted">
            {capitalise(describeWant(setting, text, label))}, as for every {kinds[each].label.toLowerCase()}
          </p>
        ))}
      >
        {setting.predicates.some(({ fact, index }) => fact.counter && index !== setting.tallies.predicate.index) && (
          <Chooser label="Add more or less of something" className="button add" options={amounts}>
            <Plus size={14} aria-hidden /> Add more or less of something
          </Chooser>
        )}
        <p className="muted small-print">
          The strongest comes first. Someone with wants does only what they have a reason for.
        </p>
        {!isKind && <Conduct id={row.id} />}
      </Conditions>
      <Conditions
        title="Wrongly believes"
        adding="Add a mistake"
        context={{ ...context, isEffect: true, isClaim: true }}
        texts={mistakes}
        onChange={(next) => setFields(row, { mistakes: next })}
      />
    </>
  );
}
