/** What may ever hold in a world. It errs towards yes, so what it rules out is certain. */
import { could } from "../logic/evaluate";
import {
  canMake,
  type Effect,
  type Env,
  type Formula,
  freeSlots,
  OPEN,
  type Predicate,
  type Value,
} from "../logic/formula";
import { allowedBy, exactly, type Interval } from "../logic/intervals";
import type { Facts } from "../logic/state";
import type { Operator, World } from "../logic/world";
import { someCast } from "../story/fit";

export const openCast = ({ roles }: Operator): Env => roles.map(() => OPEN);

/** For a value, true stands for raising it and false for lowering it. */
const outcomesOf = (effect: Effect): [Effect, boolean][] =>
  [true, false].filter((value) => canMake(effect, value)).map((value) => [effect, value]);

/** What may ever hold: the start, what routines do, and whatever the events admitted so far could set for anyone who fits their roles. */
class Possibilities implements Facts {
  private readonly setters = new Map<
    Predicate,
    Map<string, { value: boolean; fits: ((entity: number) => boolean)[] }>
  >();

  constructor(private readonly world: World) {}

  admit({ roles, effects }: Operator): void {
    for (const [{ predicate, args, each }, value] of effects.flatMap(outcomesOf)) {
      const domains = args.map((term) =>
        term >= 0 ? undefined : (roles[~term] ?? each.find(({ slot }) => slot === ~term)).domain,
      );
      const fits = domains.map(
        (domain, i) => (entity: number) => (domain ? domain.has.has(entity) : entity === args[i]),
      );
      const key = `${value} ${domains.map((domain, i) => (domain ? `${domain.label} ${domain.members.length} ${domain.members[0]}` : args[i]))}`;
      this.setters.set(predicate, (this.setters.get(predicate) ?? new Map()).set(key, { value, fits }));
    }
  }

  read(predicate: Predicate, args: number[]): Value | undefined {
    const isSet = this.isSet(predicate, args, true) || this.isSet(predicate, args, false);
    return isSet ? undefined : this.world.start.read(predicate, args);
  }

  interval(predicate: Predicate, args: number[]): Interval {
    const start = exactly(this.world.start.read(predicate, args));
    const [least, most] = allowedBy(predicate.range);
    return [this.isSet(predicate, args, false) ? least : start[0], this.isSet(predicate, args, true) ? most : start[1]];
  }

  may(predicate: Predicate, args: number[], value: boolean): boolean {
    const { start, builtIn, player } = this.world;
    if (start.may(predicate, args, value) || (predicate === builtIn.location && args[0] === player)) return true;
    return this.isSet(predicate, args, value);
  }

  private isSet(predicate: Predicate, args: number[], value: boolean): boolean {
    if (predicate.drifts?.has(value)) return true;
    for (const setter of this.setters.get(predicate)?.values() ?? []) {
      const displaces = !value && setter.value && predicate.single >= 0;
      if (
        (setter.value === value || displaces) &&
        setter.fits.every((fits, i) => (displaces && i === predicate.single) || fits(args[i]))
      )
        return true;
    }
    return false;
  }
}

/** The needs that no cast can meet, alone or else together. Undefined if the event may happen. */
function obstaclesTo(operator: Operator, facts: Facts): Formula[] | undefined {
  const isPossible = (needs: Formula[], slots = needs.flatMap(freeSlots)): boolean =>
    someCast(operator, openCast(operator), [...new Set(slots)], (env) =>
      needs.every((need) => could(need, true, env, facts)),
    ) ?? true;
  const alone = operator.needs.filter((need) => !isPossible([need]));
  if (alone.length > 0) return isPossible([], [...operator.roles.keys()]) ? alone : [];
  if (isPossible(operator.needs, [...operator.roles.keys()])) return undefined;
  return isPossible([], [...operator.roles.keys()]) ? operator.needs : [];
}

/** The running out of each fact that lasts for a while, as an event that needs the fact. */
function expiriesIn({ timedFacts }: World): Operator[] {
  return [...timedFacts].map(([predicate, afterwards]) => {
    const { id, domains } = predicate;
    const roles = domains.map((domain, slot) => ({ id: String(slot), domain }));
    const args = roles.map((_, slot) => ~slot);
    return {
      id,
      event: { label: id, roles, overlappingRoles: true },
      roles,
      needs: [{ op: "atom", predicate, args }],
      effects: [{ predicate, args, value: false, each: [] }, ...afterwards],
      doubtful: [],
      restraints: [],
      cost: 0,
      ms: 0,
    };
  });
}

/** What follows from the `given` events and from those `candidates` that can happen. The others are `stuck`, each for some needs. */
export function possibilitiesOf(
  world: World,
  candidates: Operator[],
  given: Operator[],
): { facts: Facts; stuck: Map<Operator, Formula[]> } {
  const facts = new Possibilities(world);
  for (const { operator } of world.interactions.values()) if (!candidates.includes(operator)) facts.admit(operator);
  for (const operator of given) facts.admit(operator);
  const expiries = expiriesIn(world);
  const stuck = new Map([...candidates, ...expiries].map((operator): [Operator, Formula[]] => [operator, []]));
  for (let known = Infinity; stuck.size < known;) {
    known = stuck.size;
    for (const operator of stuck.keys()) {
      const obstacles = obstaclesTo(operator, facts);
      if (obstacles) stuck.set(operator, obstacles);
      else if (stuck.delete(operator)) facts.admit(operator);
    }
  }
  for (const operator of expiries) stuck.delete(operator);
  return { facts, stuck };
}
