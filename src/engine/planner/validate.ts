/**
 * The validator. It replays a story on the lifted formulas, and shares nothing with grounding or with the searches,
 * so that a fault in them cannot vouch for itself. No completion is shown until it has passed.
 */
import { holds, outcomeOf } from "../logic/evaluate";
import { type Formula, OPEN } from "../logic/formula";
import { oneByOne } from "../logic/repetition";
import {
  busyIn,
  invariantsOf,
  mustDiffer,
  type Occurrence,
  restraintsOn,
  type Script,
  type ScriptBeat,
} from "../logic/script";
import type { State } from "../logic/state";
import type { World } from "../logic/world";

export type Fault =
  | { type: "open" | "misfit" | "repeated"; event: Occurrence; role: number }
  | { type: "need"; event: Occurrence; need: Formula }
  | { type: "rule"; event?: Occurrence; label: string }
  | { type: "busy"; event: Occurrence; entity: number }
  | { type: "order"; event: Occurrence; other: Occurrence }
  | { type: "until" };

export type Played = { state: State; fault?: undefined } | { fault: Fault };

export const after = ({ operator, cast }: Occurrence, state: State): State =>
  state.copy().happen({ operator, cast }, outcomeOf(operator.effects, [...cast], state));

export const unmetNeed = (
  { operator, cast }: Pick<Occurrence, "operator" | "cast">,
  state: State,
): Formula | undefined => operator.needs.find((need) => !holds(need, [...cast], state));

/** The first slot that is open or wrongly filled. */
export function faultInCast(event: Occurrence): Fault | undefined {
  const { operator, cast } = event;
  for (const [role, { domain }] of operator.roles.entries()) {
    if (cast[role] === OPEN) continue;
    if (!domain.has.has(cast[role])) return { type: "misfit", event, role };
    if (cast.some((entity, other) => entity === cast[role] && other < role && mustDiffer(operator, role, other))) {
      return { type: "repeated", event, role };
    }
  }
  return cast.includes(OPEN) ? { type: "open", event, role: cast.indexOf(OPEN) } : undefined;
}

/** Two events that are each possible can share a beat only if they work in both orders, and to the same end. */
export function dependOnOrder(world: World, a: Occurrence, b: Occurrence, state: State): boolean {
  const afterA = after(a, state);
  const afterB = after(b, state);
  if (unmetNeed(b, afterA) || unmetNeed(a, afterB)) return true;
  return after(b, afterA).changesSince(after(a, afterB), world.predicates).length > 0;
}

function faultInEvent(
  event: Occurrence,
  state: State,
  script: Pick<Script, "arc">,
): Extract<Fault, { type: "need" | "rule" }> | undefined {
  const need = unmetNeed(event, state);
  if (need) return { type: "need", event, need };
  const ban = restraintsOn(event, script).find(
    ({ when, cost }) => cost === undefined && holds(when, [...event.cast], state),
  );
  return ban && { type: "rule", event, label: ban.label };
}

export function brokenRule(world: World, script: Pick<Script, "arc">, state: State): string | undefined {
  return invariantsOf(world, script).find(({ formula }) => !holds(formula, [], state))?.label;
}

/** A series has the needs of all its events. Rules have to be kept between them too. */
function faultInSeries(world: World, script: Pick<Script, "arc">, event: Occurrence, start: State): Fault | undefined {
  const { repeats, restraints } = event.operator;
  if (!repeats || restraints.length + world.invariants.length === 0) return undefined;
  let state = start;
  for (const each of oneByOne(event)) {
    const fault = faultInEvent(each, state, script);
    if (fault) return { ...fault, event };
    state = after(each, state);
    const label = brokenRule(world, script, state);
    if (label !== undefined) return { type: "rule", event, label };
  }
  return undefined;
}

export function playBeat(world: World, script: Pick<Script, "arc">, beat: ScriptBeat, before: State): Played {
  const start = beat.supposed ? before.copy().apply(beat.supposed) : before;
  const busy = new Set<number>();
  let state = start;
  for (const [i, event] of beat.events.entries()) {
    const fault =
      faultInCast(event) ?? faultInEvent(event, start, script) ?? faultInSeries(world, script, event, start);
    if (fault) return { fault };
    const entity = busyIn(event).find((each) => busy.has(each));
    if (entity !== undefined) return { fault: { type: "busy", event, entity } };
    for (const each of busyIn(event)) busy.add(each);
    const other = beat.events.slice(0, i).find((earlier) => dependOnOrder(world, earlier, event, start));
    if (other) return { fault: { type: "order", event, other } };
    if (i > 1 && unmetNeed(event, state)) return { fault: { type: "order", event, other: beat.events[i - 1] } };
    state = after(event, state);
    const label = brokenRule(world, script, state);
    if (label !== undefined) return { fault: { type: "rule", event, label } };
  }
  return !beat.until || holds(beat.until, [], state) ? { state } : { fault: { type: "until" } };
}

/** Plays beats in order, and stops at the first fault. */
export function validate(world: World, script: Script, start: State = world.start): Played {
  const label = brokenRule(world, script, start);
  let played: Played = label === undefined ? { state: start } : { fault: { type: "rule", label } };
  for (const beat of script.beats) {
    if (played.fault) break;
    played = playBeat(world, script, beat, played.state);
  }
  return played;
}
