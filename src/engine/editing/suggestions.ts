/** Which events suit what the author has selected. It reads the events' needs and effects, and searches no states. */
import {
  canMake,
  conjuncts,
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

const weights = new WeakMap<World["operators"], Map<Operator, number>>();

/** How much each event matters to stories: 0 for a move and for what changes nothing, and more for each event that it helps. */
export function weightsOf(world: World): Map<Operator, number> {
  const known = weights.get(world.operators);
  if (known) return known;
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
  const found = new Map(operators.map((operator) => [operator, weigh(operator)]));
  weights.set(world.operators, found);
  return found;
}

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

/** The cast with which `terms` name `entities`, if the event can be cast so. What is open on either side fits anything. */
function bound({ operator, cast }: Played, terms: Term[], entities: number[]): Env | undefined {
  const next = [...cast];
  for (const [i, term] of terms.entries()) {
    const entity = entities[i];
    if (entity === OPEN || ~term >= next.length) continue;
    const known = valueOf(term, next);
    if (known === entity) continue;
    const isTaken = next.includes(entity) && !operator.event.overlappingRoles;
    if (known !== OPEN || isTaken || !operator.roles[~term].domain.has.has(entity)) return undefined;
    next[~term] = entity;
  }
  return next;
}

const entitiesOf = (terms: Term[], cast: Env): number[] =>
  terms.map((term) => (term >= 0 ? term : (cast.at(~term) ?? OPEN)));

/** A stored fact that a need depends on. Its arguments are known only where the need names it outright. */
interface Wanted {
  predicate: Predicate;
  value: boolean;
  args?: Term[];
}

const wants = new WeakMap<Formula, Wanted[]>();

function wantedBy(need: Formula): Wanted[] {
  const known = wants.get(need);
  if (known) return known;
  const found: Wanted[] = [];
  for (const part of conjuncts(need)) {
    const atom = part.op === "not" ? part.of : part;
    if (atom.op === "atom" && !atom.predicate.definition)
      found.push({ predicate: atom.predicate, value: part === atom, args: atom.args });
    else eachStoredFact(part, (predicate, value) => found.push({ predicate, value }));
  }
  wants.set(need, found);
  return found;
}

const meets = (world: World, effect: Effect, { predicate, value }: Wanted): boolean =>
  effect.predicate === predicate && isTelling(world, predicate) && canMake(effect, value);

/** A fact that is only mentioned deep in a need is weak evidence that the two events belong together. */
const INDIRECT = 0.1;

function link(candidate: Candidate, terms: Term[] | undefined, entities: number[] | undefined): void {
  const cast = terms && entities ? bound(candidate, terms, entities) : candidate.cast;
  if (!cast) return;
  candidate.cast = cast;
  candidate.score += terms && entities ? 1 : INDIRECT;
}

/** The events with a need that one of `played` meets. */
export function eventsEnabledBy(world: World, played: Played[]): Suggestion[] {
  const made = played.flatMap(({ operator, cast }) =>
    operator.effects.map((effect) => ({ effect, entities: entitiesOf(effect.args, cast) })),
  );
  const candidates = [...world.operators.values()].map((operator) => {
    const candidate = { operator, cast: uncast(operator), score: 0 };
    for (const wanted of operator.needs.flatMap(wantedBy))
      for (const { effect, entities } of made) if (meets(world, effect, wanted)) link(candidate, wanted.args, entities);
    return candidate;
  });
  return ranked(world, candidates);
}

/** The events with an effect that helps one of these needs to hold. */
export function eventsMeeting(world: World, needs: { need: Formula; cast: Env }[]): Suggestion[] {
  const lacking = needs.flatMap(({ need, cast }) =>
    wantedBy(need).map((wanted) => ({ wanted, entities: wanted.args && entitiesOf(wanted.args, cast) })),
  );
  const candidates = [...world.operators.values()].map((operator) => {
    const candidate = { operator, cast: uncast(operator), score: 0 };
    for (const { wanted, entities } of lacking)
      for (const effect of operator.effects) if (meets(world, effect, wanted)) link(candidate, effect.args, entities);
    return candidate;
  });
  return ranked(world, candidates);
}
