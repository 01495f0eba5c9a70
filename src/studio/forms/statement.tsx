/** One statement as a sentence, in which every participant and number can be changed. */
import { Plus } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import { capitalise } from "../../engine/logic/describe";
import type { Condition } from "../../engine/logic/syntax";
import { AMOUNT } from "../../engine/model/facts";
import type { Id } from "../../engine/model/ids";
import type { Fact } from "../../engine/model/project";
import { addRow } from "../../engine/model/tables";
import { mentionsIn } from "../../engine/writing/drafts";
import { currentProject } from "../document/derived";
import { revise } from "../document/edits";
import { Gesture } from "../document/gesture";
import { Portrait } from "../ui/portrait";
import { matches } from "../ui/search-field";
import { nestedEntities } from "./area-list";
import { Chooser, type Option } from "./chooser";
import {
  type Context,
  entitiesFitting,
  factFrom,
  gistOf,
  nameIn,
  namesFitting,
  partsFor,
  sentenceFor,
  suggestionsFor,
  templateOf,
} from "./fitting";

interface ParticipantProps {
  /** What to call having nobody, where that is no fault. */
  none?: string;
  context: Context;
  label: string;
  kind?: Id;
  value: string | undefined;
  onChange: (name: string) => void;
  more?: Option[];
}

export function Participant({ context, label, kind, value, onChange, more = [], none }: ParticipantProps): ReactNode {
  const isKnown =
    value === undefined
      ? none !== undefined
      : context.names.some(({ id }) => id === value) || context.setting.entityById.has(value);
  const options = (): Option[] => [
    ...namesFitting(context, kind).map(({ id }) => ({
      label: nameIn(context, id),
      group: "Roles",
      choose: () => onChange(id),
    })),
    ...more,
    ...nestedEntities(context.setting, entitiesFitting(context, kind)).map(({ entity, depth, address }) => ({
      label: entity.label,
      note: address,
      depth,
      group: "In the scene",
      icon: () => <Portrait world={context.setting} entity={entity} size={20} />,
      choose: () => onChange(entity.id),
    })),
  ];
  const name = value === undefined ? (none ?? "choose…") : nameIn(context, value);
  return (
    <Chooser label={`${capitalise(label)}: ${name}`} className={`token${isKnown ? "" : " unknown"}`} options={options}>
      {name}
    </Chooser>
  );
}

interface SentenceProps {
  context: Context;
  fact: Fact;
  args: string[];
  value?: boolean;
  onChange: (args: string[]) => void;
  /** What stands for a value's amount. */
  amount?: ReactNode;
  /** A participant who cannot be changed. */
  given?: string;
  moreFor?: (role: number) => Option[];
}

export function Sentence({
  context,
  fact,
  args,
  value = true,
  onChange,
  amount,
  given,
  moreFor,
}: SentenceProps): ReactNode {
  const { roles = [] } = fact;
  const parts = partsFor(context, templateOf(fact, value), fact, args);
  const unsaid = [...roles.keys()].filter((role) => !parts.includes(role));
  return [...parts, ...unsaid].map((part, i) => (
    <Fragment key={i}>
      {typeof part === "string" ? (
        part === AMOUNT ? (
          amount
        ) : (
          part
        )
      ) : given !== undefined && part === args.indexOf(given) ? (
        <em>{nameIn(context, given)}</em>
      ) : (
        <Participant
          context={context}
          label={roles[part].id}
          kind={roles[part].kind}
          value={args[part]}
          more={moreFor?.(part)}
          onChange={(name) => onChange(Object.assign([...args], { [part]: name }))}
        />
      )}
    </Fragment>
  ));
}

interface PickerProps {
  context: Context;
  label: string;
  className?: string;
  onPick: (statement: Condition) => void;
  children?: ReactNode;
}

/** Offers whole statements about the roles at hand, and makes a new fact from any other that is typed. */
export function StatementPicker({
  context,
  label,
  className = "button add",
  onPick,
  children,
}: PickerProps): ReactNode {
  const { names, setting } = context;
  function options(): Option[] {
    const group = (isApt: boolean): string | undefined =>
      names.length === 0 ? undefined : isApt ? "About the roles" : "About others";
    const tests = context.isEffect
      ? []
      : names.flatMap(({ id, kind }, i): Option[] => [
          {
            label: `${capitalise(nameIn(context, id))} is of a kind`,
            group: "Who is who",
            choose: () => onPick({ op: "is", term: id, kind: kind ?? Object.keys(setting.source.kinds)[0] ?? "kind" }),
          },
          {
            label: `${capitalise(nameIn(context, id))} is not the same as another`,
            group: "Who is who",
            choose: () => onPick({ op: "not", of: { op: "equal", left: id, right: names[(i + 1) % names.length].id } }),
          },
        ]);
    return [
      ...suggestionsFor(context).map(({ label: text, statement, isApt }) => ({
        label: text,
        group: group(isApt),
        choose: () => onPick(statement),
      })),
      ...tests,
    ];
  }
  /** What is typed may be a known statement about things in the scene. */
  function particular(typed: string): Option[] {
    const named = mentionsIn(setting, typed).map(({ entity }) => entity);
    const args = named.map(({ id }) => id);
    const found = suggestionsFor(context).flatMap(({ statement }): Option[] => {
      const atom = statement.op === "not" ? statement.of : statement;
      if (atom.op !== "atom" || args.length === 0 || atom.args.length !== args.length || `${atom.args}` === `${args}`)
        return [];
      const fact = setting.source.facts[atom.fact];
      const own = { ...atom, args };
      const label = sentenceFor(context, fact, args, atom === statement);
      const fits =
        matches(label, typed) &&
        named.every((entity, i) => entitiesFitting(context, fact.roles?.[i].kind).includes(entity));
      return fits ? [{ label, choose: () => onPick(atom === statement ? own : { op: "not", of: own }) }] : [];
    });
    return [...new Map(found.map((option) => [option.label, option])).values()];
  }
  /** Without roles, a new fact can only be a flag, which is about nothing in the scene. */
  const mayBeNew = (typed: string): boolean => names.length > 0 || mentionsIn(setting, typed).length === 0;
  function invent(typed: string): Option[] {
    const fact = factFrom(context, typed);
    const args = fact.roles.map(({ id }) => id);
    function choose(): void {
      const { project, id } = addRow(currentProject(), "facts", gistOf(fact.sentence), fact);
      revise("New fact", () => project);
      onPick({ op: "atom", fact: id, args });
    }
    const note = ["a world flag", "an attribute"][args.length] ?? "a relation";
    return [
      {
        label: sentenceFor(context, fact, args, true),
        group: "Make a new fact",
        note,
        icon: () => <Plus size={14} aria-hidden />,
        choose: () => new Gesture().run(choose),
      },
    ];
  }
  return (
    <Chooser
      label={label}
      placeholder={names.length > 0 ? `Search, or say something new of the ${names[0].id}` : "Search"}
      className={className}
      options={options}
      invent={(typed) => [...particular(typed), ...(mayBeNew(typed) ? invent(typed) : [])]}
    >
      {children ?? (
        <>
          <Plus size={14} aria-hidden /> {label}
        </>
      )}
    </Chooser>
  );
}
