/** Which events suit what the author has selected. It reads the events' needs and effects, and searches no states. */
import {
  canMake,
  conjuncts,
  type Domain,
  eachStoredFact,
  type Effect,
  type Env,
  type Formula,
  OPEN,
  type Predicate,
  type Term,
  valueOf,
} from "../logic/formula";
import type { Operator, World } from "../logic/world";
import type { Id, Table } from "../model/ids";
import { cached } from "../structures/cached";

export interface Suggestion {
  operator: Operator;
  /** The roles that the selection fills. */
  cast: Table<Id>;
}

/** An event with its cast. */
export interface Played {
  operator: Operator;
  cast: Env;
}

/** Nearly every event needs and changes where people are, so that tells none from another. */
const isTelling = ({ builtIn }: World, predicate: Predicate): boolean => predicate !== builtIn.location;

/** How much each event matters to stories: 0 for a move and for what changes nothing, and more for each event that it helps. */
export const weightsOf = cached((world: World): Map<Operator, number> => {
  const operators = [...world.operators.values()];
  const needed = new Map<string, number>();
  for (const { needs } of operators)
    eachStoredFact({ op: "and", parts: needs }, ({ index }, value) =>
      needed.set(`${index} ${value}`, (needed.get(`${index} ${value}`) ?? 0) + 1),
    );
  const ambient = new Set(world.mixes.flatMap(({ events }) => events.map(({ operator }) => operator.id)));
  function weigh({ id, event, effects }: Operator): number {
    const telling = effects.filter(({ predicate }) => isTelling(world, predicate));
    if (event.move || ambient.has(id) || telling.length === 0) return 0;
    return telling.reduce(
      (sum, { predicate, value }) => sum + 1 + Math.log2(1 + (needed.get(`${predicate.index} ${value}`) ?? 0)),
      0,
    );
  }
  return new Map(operators.map((operator) => [operator, weigh(operator)]));
});

interface Candidate extends Played {
  score: number;
}

function ranked(world: World, candidates: Candidate[]): Suggestion[] {
  const weight = (operator: Operator): number => weightsOf(world).get(operator) ?? 0;
  return candidates
    .filter(({ operator, score }) => score > 0 && !operator.event.move)
    .sort((a, b) => b.score - a.score || weight(b.operator) - weight(a.operator))
    .map(({ operator, cast }) => ({
      operator,
      cast: Object.fromEntries(
        operator.roles.flatMap(({ id }, slot) => (cast[slot] === OPEN ? [] : [[id, world.entities[cast[slot]].id]])),
      ),
    }));
}

const uncast = ({ roles }: Operator): Env => roles.map(() => OPEN);

export function eventsThatMatter(world: World): Suggestion[] {
  return ranked(
    world,
    [...weightsOf(world)].map(([operator, score]) => ({ operator, cast: uncast(operator), score })),
  );
}

/** Those in which few others could take its part come first, and what changes nothing comes last. */
export function eventsFor(world: World, entity: number): Suggestion[] {
  const candidates = [...weightsOf(world)].flatMap(([operator, weight]): Candidate[] => {
    const slot = operator.roles.findIndex(({ domain }) => domain.has.has(entity));
    if (slot < 0) return [];
    const score = Number(weight > 0) + 1 / operator.roles[slot].domain.members.length;
    return [{ operator, cast: uncast(operator).with(slot, entity), score }];
  });
  return ranked(world, candidates);
}

/** Who an argument of a fact is, or where it is a role that is still open, who it could be. Absent if it is anybody. */
type Argument = number | Domain | undefined;

function argumentsOf(terms: Term[], { operator, cast }: Played): Argument[] {
  return terms.map((term) => {
    const entity = term >= 0 ? term : (cast.at(~term) ?? OPEN);
    return entity === OPEN ? operator.roles.at(~term)?.domain : entity;
  });
}

/**
 * The cast with which an event's `terms` name `args`, and how likely it is that its open roles would too.
 * So for "holds some money", an event that takes money fits better than one that takes anything, and one that takes a key does not fit.
 */
function fitted({ operator, cast }: Played, terms: Term[], args: Argument[]): { cast: Env; fit: number } | undefined {
  const next = [...cast];
  let fit = 1;
  for (const [i, term] of terms.entries()) {
    const wanted = args[i];
    if (wanted === undefined || ~term >= next.length) continue;
    const known = valueOf(term, next);
    if (known !== OPEN) {
      if (typeof wanted === "number" ? known !== wanted : !wanted.has.has(known)) return undefined;
      continue;
    }
    const { members, has } = operator.roles[~term].domain;
    if (typeof wanted !== "number")
      fit *= members.filter((member) => wanted.has.has(member)).length / (members.length || 1);
    else if (has.has(wanted) && (operator.event.overlappingRoles ?? !next.includes(wanted))) next[~term] = wanted;
    else return undefined;
  }
  return fit > 0 ? { cast: next, fit } : undefined;
}

/** A stored fact that a need depends on. Its arguments are known only where the need names it outright. */
interface Wanted {
  predicate: Predicate;
  value: boolean;
  args?: Term[];
}

const wantedBy = cached((need: Formula): Wanted[] => {
  const found: Wanted[] = [];
  for (const part of conjuncts(need)) {
    const atom = part.op === "not" ? part.of : part;
    if (atom.op === "atom" && !atom.predicate.definition)
      found.push({ predicate: atom.predicate, value: part === atom, args: atom.args });
    else eachStoredFact(part, (predicate, value) => found.push({ predicate, value }));
  }
  return found;
});

const meets = (world: World, effect: Effect, { predicate, value }: Wanted): boolean =>
  effect.predicate === predicate && isTelling(world, predicate) && canMake(effect, value);

/** A fact that is only mentioned deep in a need is weak evidence that the two events belong together. */
const INDIRECT = 0.01;

function link(candidate: Candidate, terms: Term[] | undefined, args: Argument[] | undefined): void {
  const found = terms && args ? fitted(candidate, terms, args) : { cast: candidate.cast, fit: INDIRECT };
  if (!found) return;
  candidate.cast = found.cast;
  candidate.score += found.fit;
}

/** The events with a need that one of `played` meets. */
export function eventsEnabledBy(world: World, played: Played[]): Suggestion[] {
  const made = played.flatMap((each) =>
    each.operator.effects.map((effect) => ({ effect, args: argumentsOf(effect.args, each) })),
  );
  const candidates = [...world.operators.values()].map((operator) => {
    const candidate = { operator, cast: uncast(operator), score: 0 };
    for (const wanted of operator.needs.flatMap(wantedBy))
      for (const { effect, args } of made) if (meets(world, effect, wanted)) link(candidate, wanted.args, args);
    return candidate;
  });
  return ranked(world, candidates);
}

/** The events with an effect that helps one of these needs to hold. */
export function eventsMeeting(world: World, needs: { need: Formula; of: Played }[]): Suggestion[] {
  const lacking = needs.flatMap(({ need, of }) =>
    wantedBy(need).map((wanted) => ({ wanted, args: wanted.args && argumentsOf(wanted.args, of) })),
  );
  const candidates = [...world.operators.values()].map((operator) => {
    const candidate = { operator, cast: uncast(operator), score: 0 };
    for (const { wanted, args } of lacking)
      for (const effect of operator.effects) if (meets(world, effect, wanted)) link(candidate, effect.args, args);
    return candidate;
  });
  return ranked(world, candidates);
}
