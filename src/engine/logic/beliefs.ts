/** A belief is a fact of its own, whose first participant is the believer and whose others are those of the fact believed. */
import { getOrAdd } from "../structures/cached";
import { type Effect, type Formula, inputsOf, type Literal, type Predicate, type Term } from "./formula";
import { BELIEVES } from "./syntax";
import type { Vocabulary, World } from "./world";

export function beliefAbout(believed: Predicate, { beliefs, predicates, everything }: Vocabulary): Predicate {
  return getOrAdd(beliefs, believed, () => {
    const { sentence, opposite, roles = [], counter, text } = believed.fact;
    const believer = `believer-${roles.length}`;
    const inMind = (words: string): string => `{${believer}} believes that ${words}`;
    return {
      index: predicates.length + beliefs.size,
      id: BELIEVES + believed.id,
      fact: {
        sentence: inMind(sentence),
        opposite: opposite && inMind(opposite),
        roles: [{ id: believer }, ...roles],
        counter,
        text,
      },
      domains: [everything, ...believed.domains],
      single: believed.single < 0 ? -1 : believed.single + 1,
      changes: true,
      range: believed.range,
      believed,
    };
  });
}

/** The fact that a belief is about, however deep. Any other fact is its own. */
export const truthOf = (predicate: Predicate): Predicate =>
  predicate.believed ? truthOf(predicate.believed) : predicate;

/** How many of its participants are believers. */
export const depthOf = (predicate: Predicate): number => (predicate.believed ? depthOf(predicate.believed) + 1 : 0);

/** Of some statements, those about what one character believes, as that character would put them. */
export const heldBy = (who: number, literals: Literal[]): Literal[] =>
  literals.flatMap(({ predicate: { believed }, args, value }) =>
    believed && args[0] === who ? { predicate: believed, args: args.slice(1), value } : [],
  );

export interface BeliefRead {
  predicate: Predicate;
  /** Absent where it stands in a shorthand or at a door, whose slots are their own. */
  believer?: Term;
}

/** The beliefs that some conditions ask about. */
export function beliefsIn(formulas: Formula[], seen = new Set<unknown>()): BeliefRead[] {
  const within = (key: unknown, parts: Formula[]): BeliefRead[] =>
    seen.has(key) ? [] : beliefsIn(parts, seen.add(key)).map(({ predicate }) => ({ predicate }));
  const ofAtom = ({ predicate, args }: Pick<Effect, "predicate" | "args">): BeliefRead[] => {
    const { definition } = truthOf(predicate);
    return [
      ...(predicate.believed ? [{ predicate, believer: args[0] }] : []),
      ...(definition ? within(definition, [definition]) : []),
    ];
  };
  return formulas.flatMap((formula): BeliefRead[] => {
    if ("predicate" in formula) return ofAtom(formula);
    if (formula.op === "route")
      return within(
        formula.ways,
        formula.ways.flat().map(({ passable }) => passable),
      );
    if (formula.op !== "compare")
      return beliefsIn("of" in formula ? [formula.of] : "parts" in formula ? formula.parts : [], seen);
    const { values, conditions } = inputsOf(formula.left, formula.right);
    return [...values.flatMap(ofAtom), ...beliefsIn(conditions, seen)];
  });
}

/** Whether anyone can be wrong other than by having missed something. */
export const misleads = ({ secrets, mistakes, operators, reactions }: World): boolean =>
  secrets.length + mistakes.length > 0 ||
  [...operators.values(), ...reactions].some(({ effects }) => effects.some(({ predicate }) => predicate.believed));
