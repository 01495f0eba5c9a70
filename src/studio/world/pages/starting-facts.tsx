/** What an object, an area or a kind starts with, as sentences. */
import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { factsToStartWith, listWith, setStartingFacts, traitsOf } from "../../../engine/editing/starting-facts";
import { valueIn } from "../../../engine/logic/counters";
import { capitalise } from "../../../engine/logic/describe";
import { tryParsing } from "../../../engine/logic/parse";
import { printCondition } from "../../../engine/logic/print";
import { type StartingFact, startingFactOf, startingState, statementOf } from "../../../engine/logic/start";
import type { Setting } from "../../../engine/logic/world";
import { isWorkedOut } from "../../../engine/model/facts";
import { type Id, lookup, rows } from "../../../engine/model/ids";
import type { Project } from "../../../engine/model/project";
import { addRow } from "../../../engine/model/tables";
import { Chooser, type Option } from "../../forms/chooser";
import { faultIn } from "../../forms/faults";
import { IconButton, NumberField, Section } from "../../forms/fields";
import { type Context, entitiesFitting, gistOf, isA, nameIn, sentenceFor } from "../../forms/fitting";
import { Sentence } from "../../forms/statement";
import { currentProject, settingOf, useProject } from "../../store/derived";
import { Gesture, revise } from "../../store/document";
import { setFields } from "../../store/row-edits";

const [MOST_PARTNERS, MOST_SHOWN] = [400, 60];

/** Makes each hold at the start, or not, and takes away whatever it displaces. */
export function startWith(facts: StartingFact[]): void {
  function withOne(project: Project, one: StartingFact): Project {
    const setting = settingOf(project);
    const [predicate, { value }] = [setting.predicateById.get(one.fact), one];
    const args = one.args.flatMap((id) => setting.entityById.get(id)?.index ?? []);
    const isPlain = !predicate || typeof value === "number" || args.length < one.args.length;
    return setStartingFacts(
      project,
      isPlain ? [one] : factsToStartWith(setting, startingState(setting, [], one.fact), { predicate, args, value }),
    );
  }
  revise("Change the start", (project) => facts.reduce(withOne, project));
}

export const unset = ({ source }: Setting, fact: StartingFact): StartingFact => ({
  ...fact,
  value: lookup(source.facts, fact.fact)?.counter?.least ?? false,
});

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
  const { least, most, step = 1 } = row?.counter ?? { least: 0, most: 0 };
  const amount = typeof value === "number" && (
    <NumberField
      label="Amount"
      value={value}
      {...{ least, most, step }}
      isWhole
      onChange={(next) => (next - least) % step === 0 && onChange({ ...fact, value: next })}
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

function Adder({ context, subject, kind, isTrait, known, onAdd }: AdderProps): ReactNode {
  const { setting } = context;
  function options(): Option[] {
    const settable = rows(setting.source.facts).filter(([, fact]) => !isWorkedOut(fact) && fact.builtIn !== "location");
    return settable
      .flatMap(([id, fact]) => {
        const { roles = [], counter, symmetric } = fact;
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
            choose: () => onAdd({ fact: id, args, value: counter ? counter.least + (counter.step ?? 1) : true }),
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

/** Every fact about it that holds at the start, wherever that is written. Where it is follows from its position. */
export function EntityFacts({ id }: { id: Id }): ReactNode {
  const project = useProject();
  const setting = settingOf(project);
  const start = startingState(setting, [], id);
  const entity = setting.entityById.get(id);
  if (!entity) return null;
  const { kind, facts: texts = [] } = entity.object ?? entity.area ?? {};
  const facts = setting.predicates.flatMap((predicate): StartingFact[] => {
    const counter = predicate.mark?.counter;
    if (
      (counter && counter.marks[0] !== predicate) ||
      (predicate === setting.builtIn.location && (entity.area ?? entity.object?.position))
    )
      return [];
    const isAboutIt = (args: number[]): boolean =>
      predicate.fact.symmetric ? args[0] === entity.index : args.includes(entity.index);
    const held =
      predicate.domains.length === 1
        ? start.has(predicate, [entity.index])
          ? [[entity.index]]
          : []
        : [...start.rows(predicate)].filter(isAboutIt);
    return held.map((args) => ({
      fact: (counter ?? predicate).id,
      args: args.map((each) => setting.entities[each].id),
      value: counter ? valueIn(start, counter, args) : true,
    }));
  });
  const context = { setting, names: [] };
  const traits = traitsOf(project, kind);
  const sourceOf = ({ fact, args, value }: StartingFact): string | undefined =>
    lookup(
      project.kinds,
      traits.find((trait) => trait.fact === fact && trait.value === value && [id, ...trait.args].join() === args.join())
        ?.kind ?? "",
    )?.label;
  const broken = texts.filter((text) => faultIn(context, withSubject(text, id)));
  return (
    <Section title="At the start">
      {facts.slice(0, MOST_SHOWN).map((fact) => (
        <StartingStatement
          key={`${fact.fact} ${fact.args}`}
          context={context}
          fact={fact}
          given={id}
          note={sourceOf(fact)}
          onChange={(next) =>
            startWith(next?.args === fact.args ? [next] : [unset(setting, fact), ...(next ? [next] : [])])
          }
        />
      ))}
      {facts.length > MOST_SHOWN && (
        <p className="muted">And {facts.length - MOST_SHOWN} more, which are on their facts' pages.</p>
      )}
      <Unreadable
        texts={broken}
        onRemove={(text) =>
          setFields(entity.area ? { table: "areas", id } : { table: "objects", id }, {
            facts: texts.filter((each) => each !== text),
          })
        }
      />
      <Adder context={context} subject={id} kind={kind} known={facts} onAdd={(fact) => startWith([fact])} />
    </Section>
  );
}

function withSubject(text: string, subject: Id): string {
  const fact = startingFactOf(tryParsing(text));
  return fact ? printCondition(statementOf({ ...fact, args: [subject, ...fact.args] })) : "";
}

function Unreadable({ texts, onRemove }: { texts: string[]; onRemove: (text: string) => void }): ReactNode {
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

export function Traits({ id }: { id: Id }): ReactNode {
  const project = useProject();
  const setting = settingOf(project);
  const context = { setting, names: [{ id, kind: id }] };
  const all = traitsOf(project, id);
  const isAlike = (a: StartingFact, b: StartingFact): boolean => a.fact === b.fact && a.args.join() === b.args.join();
  const traits = all.filter((trait, i) => !all.slice(0, i).some((nearer) => isAlike(nearer, trait)));
  const whole = (trait: StartingFact): StartingFact => ({ ...trait, args: [id, ...trait.args] });
  const { traits: texts = [] } = project.kinds[id];
  function put(facts: StartingFact[]): void {
    const inherits = (own: StartingFact): boolean | number =>
      all.find((trait) => trait.kind !== id && isAlike(trait, own))?.value ?? unset(setting, own).value;
    const own = facts.map((fact) => ({ ...fact, args: fact.args.slice(1) }));
    setFields(
      { table: "kinds", id },
      { traits: own.reduce<string[] | undefined>((list, fact) => listWith(list, fact, inherits(fact)), texts) },
    );
  }
  return (
    <Section title="Traits">
      <p className="muted">Each of its objects starts with these.</p>
      {traits.map((trait) => {
        const [fact, isStruckOut] = [whole(trait), trait.value === false];
        const change = (next: StartingFact | undefined): void =>
          put([
            isStruckOut && !next
              ? { ...fact, value: all.some((other) => other !== trait && isAlike(other, trait) && other.value) }
              : unset(setting, fact),
            ...(next ? [next] : []),
          ]);
        return (
          <StartingStatement
            key={`${trait.fact} ${trait.args}`}
            context={context}
            fact={fact}
            given={id}
            note={trait.kind === id ? undefined : project.kinds[trait.kind].label}
            onChange={change}
          />
        );
      })}
      <Unreadable
        texts={texts.filter((text) => withSubject(text, id) === "")}
        onRemove={(text) => setFields({ table: "kinds", id }, { traits: texts.filter((each) => each !== text) })}
      />
      <Adder context={context} subject={id} kind={id} isTrait known={traits.map(whole)} onAdd={(fact) => put([fact])} />
    </Section>
  );
}
