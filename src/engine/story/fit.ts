/** Who can fill which slot. */
import { capitalise, describeFormula, namesOf, oneOfKind, withVerb } from "../logic/describe";
import { could } from "../logic/evaluate";
import { type Env, type Formula, freeSlots, isFixed, OPEN } from "../logic/formula";
import { mustDiffer, type Occurrence } from "../logic/script";
import type { Facts } from "../logic/state";
import type { Operator, World } from "../logic/world";
import { faultInCast } from "../planner/validate";

export const roleLabel = ({ id, label }: { id: string; label?: string }): string =>
  label ?? capitalise(id.replaceAll("-", " "));

/** Beyond this many ways of filling open slots, nothing is concluded about them. */
const MOST_CASTS = 3000;

/** Whether some way of filling those of `slots` that are open passes `test`. Undefined if there are too many to try. */
export function someCast(
  operator: Operator,
  cast: Env,
  slots: number[],
  test: (env: Env) => boolean,
): boolean | undefined {
  const open = slots.filter((slot) => cast[slot] === OPEN);
  if (open.reduce((casts, slot) => casts * operator.roles[slot].domain.members.length, 1) > MOST_CASTS)
    return undefined;
  const env = [...cast];
  function fill(depth: number): boolean {
    if (depth === open.length) return test(env);
    const slot = open[depth];
    const isFree = (entity: number): boolean =>
      operator.roles.every((_, other) => env[other] !== entity || !mustDiffer(operator, slot, other));
    const found = operator.roles[slot].domain.members.some((entity) => {
      env[slot] = entity;
      return isFree(entity) && fill(depth + 1);
    });
    env[slot] = OPEN;
    return found;
  }
  return fill(0);
}

/** False only if the need fails however the open slots are filled. */
export function mayBeMet(
  { operator, cast }: Pick<Occurrence, "operator" | "cast">,
  need: Formula,
  facts: Facts,
): boolean {
  return someCast(operator, cast, freeSlots(need), (env) => could(need, true, env, facts)) ?? true;
}

/** Why the participants already on a card cannot play their roles, if they cannot. */
export function whyMiscast(world: World, event: Occurrence): string | undefined {
  const fault = faultInCast(event);
  if (fault?.type !== "misfit" && fault?.type !== "repeated") return undefined;
  const role = event.operator.roles[fault.role];
  const { label } = world.entities[event.cast[fault.role]];
  if (fault.type === "misfit") return `${capitalise(withVerb(world, label, "is not"))} ${oneOfKind(role.domain)}.`;
  return `${capitalise(withVerb(world, label, "already has"))} another role in this event.`;
}

/** Why an entity can never fill a slot, given the others on the card, or undefined if it can. */
export function whyUnfit(
  world: World,
  operator: Operator,
  given: Env,
  slot: number,
  entity: number,
): string | undefined {
  const cast = given.map((other, i) => (i === slot ? entity : operator.roles[i].domain.has.has(other) ? other : OPEN));
  const miscast = whyMiscast(world, { operator, cast, inserted: false, chosen: [] });
  if (miscast) return miscast;
  const need = operator.needs.find(
    (each) => isFixed(each) && freeSlots(each).includes(slot) && !mayBeMet({ operator, cast }, each, world.start),
  );
  return (
    need &&
    `${capitalise(describeFormula(world, need, namesOf(world, operator, cast), false))}, and no event changes that.`
  );
}
