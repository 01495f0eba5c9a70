/**
 * Glaive's intentions. One that an action gives, takes or asks about is a fact, such as `intends-has(ann, bo, lamp)`.
 * Its want is that the fact does not stand unmet, so that nobody gains just by coming to intend something.
 */
import { printCondition } from "../../engine/logic/print";
import type { Condition } from "../../engine/logic/syntax";
import { freeId, type Id } from "../../engine/model/ids";
import { LIMITS } from "../../engine/model/limits";
import type { Project, Role } from "../../engine/model/project";
import { type Argument, type Expression, fail, headOf, operandsOf } from "./expressions";

type Atom = Extract<Condition, { op: "atom" }>;

/** What this needs of the files' symbols. */
interface Declarations {
  project: Project;
  hasFact(name: string): boolean;
  declareFact(name: string, roles: Role[]): Id;
  membersOf(kind: Id): Id[];
  assert(fact: Id, args: Id[]): void;
}

/** What this needs of a translator. */
interface Reader {
  isModal(expression: Expression): boolean;
  argument(expression: Expression): Argument;
  atom(expression: Expression): Atom;
  condition(expression: Expression): Condition;
}

/** A fact, or its opposite, as something to bring about. */
interface Aim {
  fact: Id;
  isWanted: boolean;
  terms: Argument[];
}

/** One character's, as conditions. */
export interface Wants {
  /** What an action may make them intend. */
  later: string[];
  starting: string[];
}

const CONNECTIVES = ["", "and", "or", "not", "imply", "exists", "forall", "=", "<", ">", "<=", ">="];

const keyOf = ({ fact, isWanted }: Aim): string => `intends-${isWanted ? "" : "not-"}${fact}`;

function wantOf(intention: Atom, { fact, isWanted }: Aim): string {
  const atom: Atom = { op: "atom", fact, args: intention.args.slice(1) };
  return printCondition({ op: "if", when: intention, then: isWanted ? atom : { op: "not", of: atom } });
}

/** Nothing, unless it is one fact or its opposite. */
function aimIn(translator: Reader, goal: Expression): Aim | undefined {
  const isWanted = headOf(goal) !== "not";
  const atom = isWanted ? goal : operandsOf(goal, 1)[0];
  if (CONNECTIVES.includes(headOf(atom)) || translator.isModal(atom)) return undefined;
  const { fact } = translator.atom(atom);
  return { fact, isWanted, terms: atom.items?.slice(1).map((term) => translator.argument(term)) ?? [] };
}

export class Intentions {
  private readonly facts = new Map<string, Id>();
  private readonly given: { place: Expression; fact: Id; who: Argument; aim: Aim }[] = [];
  private readonly starting: { who: Id; aim?: Aim; text: string }[] = [];

  constructor(private readonly symbols: Declarations) {}

  private factFor(aim: Aim): Id {
    const { symbols } = this;
    const known = this.facts.get(keyOf(aim));
    if (known !== undefined) return known;
    const { sentence, opposite = `it is not so that ${sentence}`, roles = [] } = symbols.project.facts[aim.fact];
    const who = freeId("intender", (id) => roles.some((role) => role.id === id));
    const name = freeId(keyOf(aim), (other) => symbols.hasFact(other));
    const id = symbols.declareFact(name, [{ id: who, kind: "object" }, ...roles.map((role) => ({ ...role }))]);
    const words = aim.isWanted ? sentence : opposite;
    Object.assign(symbols.project.facts[id], {
      sentence: `{${who}} intends that ${words}`,
      opposite: `{${who}} does not intend that ${words}`,
    });
    this.facts.set(keyOf(aim), id);
    return id;
  }

  /** `isGiven` where an effect makes it so. Nothing for `delegated`, or for an intention that is more than one fact. */
  atom(translator: Reader, expression: Expression, isGiven = false): Atom | undefined {
    if (headOf(expression) !== "intends") return undefined;
    const [intender, goal] = operandsOf(expression, 2);
    const aim = aimIn(translator, goal);
    if (!aim) return undefined;
    const who = translator.argument(intender);
    const fact = this.factFor(aim);
    if (isGiven) this.given.push({ place: expression, fact, who, aim });
    return { op: "atom", fact, args: [who, ...aim.terms].map(({ id }) => id) };
  }

  start(translator: Reader, expression: Expression): void {
    const [who, goal] = operandsOf(expression, 2);
    const text = printCondition(translator.condition(goal));
    this.starting.push({ who: translator.argument(who).id, aim: aimIn(translator, goal), text });
  }

  /** Every way of putting objects for the variables among some terms. */
  private choicesFor(terms: Argument[], place: Expression): Id[][] {
    let choices: Id[][] = [[]];
    for (const { id, kind } of terms) {
      const first = terms.findIndex((other) => other.id === id);
      const members = kind === undefined ? [id] : this.symbols.membersOf(kind);
      if (first === choices.at(0)?.length && choices.length * members.length > LIMITS.intentions)
        fail(place, `This could give more than ${LIMITS.intentions} different intentions, which are too many.`);
      choices = choices.flatMap((earlier) =>
        (first < earlier.length ? [earlier[first]] : members).map((member) => [...earlier, member]),
      );
    }
    return choices;
  }

  /** Once all else is read. It makes the starting intentions hold that are facts. */
  finish(): Map<Id, Wants> {
    const all = new Map<Id, { later: Set<string>; starting: Set<string> }>();
    function add(who: Id, list: keyof Wants, text: string): void {
      const wants = all.get(who) ?? { later: new Set(), starting: new Set() };
      if (!wants.starting.has(text)) wants[list].add(text);
      all.set(who, wants);
    }
    for (const { who, aim, text } of this.starting) {
      const fact = aim && this.facts.get(keyOf(aim));
      const args = [who, ...(aim?.terms ?? []).map(({ id }) => id)];
      if (fact) this.symbols.assert(fact, args);
      add(who, "starting", aim && fact ? wantOf({ op: "atom", fact, args }, aim) : text);
    }
    for (const { place, fact, who, aim } of this.given)
      for (const args of this.choicesFor([who, ...aim.terms], place))
        add(args[0], "later", wantOf({ op: "atom", fact, args }, aim));
    return new Map([...all].map(([who, { later, starting }]) => [who, { later: [...later], starting: [...starting] }]));
  }
}
