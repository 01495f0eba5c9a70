/** The rows that a list of starting facts or of traits is made of. */
import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { capitalise } from "../../../engine/logic/describe";
import { tryParsing } from "../../../engine/logic/parse";
import { printCondition } from "../../../engine/logic/print";
import { type StartingFact, startingFactOf, statementOf } from "../../../engine/logic/start";
import { isWorkedOut, rangeOf, someValueIn } from "../../../engine/model/facts";
import { type Id, lookup, rows } from "../../../engine/model/ids";
import { addRow } from "../../../engine/model/tables";
import { currentProject } from "../../document/derived";
import { revise } from "../../document/edits";
import { Gesture } from "../../document/gesture";
import { Chooser, type Option } from "../../forms/chooser";
import { IconButton } from "../../forms/fields";
import { type Context, entitiesFitting, gistOf, isA, nameIn, sentenceFor } from "../../forms/fitting";
import { Sentence } from "../../forms/statement";
import { ValueField } from "../../forms/value-field";

const MOST_PARTNERS = 400;

interface StatementProps {
  context: Context;
  fact: StartingFact;
  given?: Id;
  note?: string;
  onChange: (next: StartingFact | undefined) => void;
}

export function StartingStatement({ context, fact, given, note, onChange }: StatementProps): ReactNode {
  const row = lookup(context.setting.source.facts, fact.fact);
  const { value, args } = fact;
  const amount = typeof value !== "boolean" && (
    <ValueField
      label="Amount"
      value={value}
      range={rangeOf(row)}
      onChange={(next) => onChange({ ...fact, value: next })}
    />
  );
  const isReadable = row !== undefined && (row.roles?.length ?? 0) === args.length;
  return (
    <div className="clause">
      <p className="grow">
        {isReadable ? (
          <Sentence
            context={context}
            fact={row}
            args={args}
            value={value !== false}
            given={given}
            amount={amount}
            onChange={(next) => onChange({ ...fact, args: next })}
          />
        ) : (
          <code>{printCondition(statementOf(fact))}</code>
        )}
      </p>
      {note && <span className="badge">{note}</span>}
      <IconButton label="Remove" onClick={() => onChange(undefined)}>
        <X size={14} aria-hidden />
      </IconButton>
    </div>
  );
}

interface AdderProps {
  context: Context;
  subject: Id;
  kind: Id | undefined;
  /** It can only come first in a fact. */
  isTrait?: boolean;
  known: StartingFact[];
  onAdd: (fact: StartingFact) => void;
}

export function Adder({ context, subject, kind, isTrait, known, onAdd }: AdderProps): ReactNode {
  const { setting } = context;
  function options(): Option[] {
    const settable = rows(setting.source.facts).filter(([, fact]) => !isWorkedOut(fact) && fact.builtIn !== "location");
    return settable
      .flatMap(([id, fact]) => {
        const { roles = [], symmetric } = fact;
        const range = rangeOf(fact);
        const partners = (role: number): Id[] =>
          entitiesFitting(context, roles[role].kind)
            .map((entity) => entity.id)
            .filter((other) => other !== subject);
        const places = [...roles.keys()].filter(
          (role) => isA(setting, kind, roles[role].kind) && (role === 0 || !(isTrait || symmetric)),
        );
        const casts = places.flatMap((place) => {
          const lists = roles.map((_, role) =>
            role === place ? [subject] : partners(role).slice(0, roles.length === 2 ? MOST_PARTNERS : 1),
          );
          return lists.reduce<Id[][]>(
            (partial, list) => partial.flatMap((args) => list.map((each) => [...args, each])),
            [[]],
          );
        });
        return casts
          .filter(
            (args) =>
              !known.some((other) => other.fact === id && other.args.join() === args.join() && other.value !== false),
          )
          .map((args) => ({
            label: sentenceFor(context, fact, args, true),
            group: roles.length > 1 ? "Relations" : "About itself",
            choose: () => onAdd({ fact: id, args, value: range ? someValueIn(range) : true }),
          }));
      })
      .sort((a, b) => a.group.localeCompare(b.group));
  }
  function invent(typed: string): Option[] {
    const words = /^(is|has|can|was|will)\b|^\S+s\b\s/i.test(typed) ? typed : `is ${typed}`;
    function choose(): void {
      const role = { id: kind ?? "thing", kind };
      const { project, id } = addRow(currentProject(), "facts", gistOf(words), {
        sentence: `{${role.id}} ${words}`,
        roles: [role],
      });
      revise("New fact", () => project);
      onAdd({ fact: id, args: [subject], value: true });
    }
    return [
      {
        label: `${capitalise(nameIn(context, subject))} ${words}`,
        group: "Make a new fact",
        note: "an attribute",
        choose: () => new Gesture().run(choose),
      },
    ];
  }
  return (
    <Chooser
      label={isTrait ? "Add a trait" : "Add a starting fact"}
      placeholder="Search, or type a new one: asleep"
      className="button add"
      options={options}
      invent={invent}
    >
      <Plus size={14} aria-hidden /> {isTrait ? "Add a trait" : "Add a starting fact"}
    </Chooser>
  );
}

export function withSubject(text: string, subject: Id): string {
  const fact = startingFactOf(tryParsing(text));
  return fact ? printCondition(statementOf({ ...fact, args: [subject, ...fact.args] })) : "";
}

export function Unreadable({ texts, onRemove }: { texts: string[]; onRemove: (text: string) => void }): ReactNode {
  return texts.map((text, i) => (
    <div key={i} className="clause">
      <p className="grow mark-error">
        <code>{text}</code>
      </p>
      <IconButton label="Remove" onClick={() => onRemove(text)}>
        <X size={14} aria-hidden />
      </IconButton>
    </div>
  ));
}
