import { Check, CircleX, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { capitalise, describeText, oneOfKind, templateParts } from "../../../engine/logic/describe";
import type { Predicate } from "../../../engine/logic/formula";
import { parseCondition } from "../../../engine/logic/parse";
import { printCondition } from "../../../engine/logic/print";
import { readCondition, reporting, scopeOf } from "../../../engine/logic/resolve";
import type { Condition } from "../../../engine/logic/syntax";
import type { World } from "../../../engine/logic/world";
import type { Problem } from "../../../engine/model/problem";

/** Object ids have no spaces, so these cannot be mistaken for one. */
const [SOME, EVERY] = ["at least one", "every one"];
const MOST_OPTIONS = 500;

/** What is wrong with a condition's text, if anything. */
export function faultIn(world: World, text: string): string | undefined {
  const problems: Problem[] = [];
  reporting(problems, "", () => readCondition(text, scopeOf(world, [])));
  return problems.map(({ place, message }) => (place ? `At${place.slice(1)}: ${message}` : message)).at(0);
}

function templateOf({ fact }: Predicate, value: boolean): string {
  return value ? fact.sentence : (fact.opposite ?? `it is not true that ${fact.sentence}`);
}

function statementOf(world: World, predicate: Predicate, value: boolean, picks: string[]): Condition {
  const roles = predicate.fact.roles ?? [];
  const isVariable = (pick: string): boolean => pick === SOME || pick === EVERY;
  const names = roles.map(({ id }, i) =>
    isVariable(picks[i]) ? (world.entityById.has(id) ? `any-${id}` : id) : picks[i],
  );
  const atom: Condition = { op: "atom", fact: predicate.id, args: names };
  return roles.reduceRight<Condition>(
    (of, { kind }, i) =>
      isVariable(picks[i]) ? { op: picks[i] === SOME ? "some" : "every", name: names[i], kind, of } : of,
    value ? atom : { op: "not", of: atom },
  );
}

/** Builds one statement from menus that offer only what fits. */
function StatementPicker({ world, onAdd }: { world: World; onAdd: (statement: Condition) => void }): ReactNode {
  const [choice, setChoice] = useState("");
  const [picks, setPicks] = useState<string[]>([]);
  const statements = world.predicates
    .filter(({ changes }) => changes)
    .flatMap((predicate) =>
      [true, false].map((value) => ({
        predicate,
        value,
        key: `${value ? "" : "not "}${predicate.id}`,
        parts: templateParts(templateOf(predicate, value), predicate.fact.roles ?? []),
      })),
    );
  const chosen = statements.find(({ key }) => key === choice);
  const pickOf = (role: number): string => picks.at(role) ?? EVERY;
  return (
    <div className="statement-picker">
      <select
        className="field"
        aria-label="Statement"
        value={choice}
        onChange={(event) => [setChoice(event.target.value), setPicks([])]}
      >
        <option value="">Choose a statement…</option>
        {statements.map(({ key, parts }) => (
          <option key={key} value={key}>
            {parts.map((part) => (typeof part === "number" ? "…" : part)).join("")}
          </option>
        ))}
      </select>
      {chosen && (
        <div className="row wrap">
          {chosen.parts.map((part, i) => {
            if (typeof part === "string") return part.trim() && <span key={i}>{part}</span>;
            const domain = chosen.predicate.domains[part];
            const pick = (value: string): void =>
              setPicks(chosen.predicate.domains.map((_, role) => (role === part ? value : pickOf(role))));
            return (
              <select
                key={i}
                className="field"
                aria-label={capitalise(chosen.predicate.fact.roles?.[part].id ?? "")}
                value={pickOf(part)}
                onChange={(event) => pick(event.target.value)}
              >
                <option value={EVERY}>every {domain.label.toLowerCase()}</option>
                <option value={SOME}>{oneOfKind(domain)}</option>
                {domain.members.slice(0, MOST_OPTIONS).map((member) => (
                  <option key={member} value={world.entities[member].id}>
                    {world.entities[member].label}
                  </option>
                ))}
              </select>
            );
          })}
          <button
            type="button"
            className="button outlined"
            onClick={() => [
              onAdd(
                statementOf(
                  world,
                  chosen.predicate,
                  chosen.value,
                  chosen.predicate.domains.map((_, role) => pickOf(role)),
                ),
              ),
              setChoice(""),
            ]}
          >
            <Plus size={14} aria-hidden /> Add
          </button>
        </div>
      )}
    </div>
  );
}

interface Props {
  world: World;
  text: string;
  onChange: (text: string) => void;
}

/** A condition can be put together from menus, or typed. Either way it is read back in plain words. */
export function ConditionEditor({ world, text, onChange }: Props): ReactNode {
  const isEmpty = text.trim() === "";
  const fault = isEmpty ? undefined : faultIn(world, text);
  function add(statement: Condition): void {
    const known = isEmpty || fault ? undefined : parseCondition(text);
    if (!known) return onChange(isEmpty ? printCondition(statement) : `${text} and ${printCondition(statement)}`);
    onChange(printCondition({ op: "and", parts: [...(known.op === "and" ? known.parts : [known]), statement] }));
  }
  return (
    <>
      <StatementPicker world={world} onAdd={add} />
      <textarea
        className="field code"
        aria-label="Condition"
        placeholder="Or type it, with and, or, not, some and every"
        rows={2}
        spellCheck={false}
        value={text}
        onChange={(event) => onChange(event.target.value)}
      />
      <p className={`note ${fault ? "error" : "good"}`} role="status">
        {!isEmpty && (fault ? <CircleX size={14} aria-hidden /> : <Check size={14} aria-hidden />)}
        {!isEmpty && (fault ?? `${capitalise(describeText(world, text))}.`)}
      </p>
    </>
  );
}
