/** Enters agents' refinements in the log of switches. It stands apart so that a game with no background ships none of it. */
import { capitalise, describeEvent } from "../logic/describe";
import { valuesOf } from "../logic/formula";
import type { World } from "../logic/world";
import type { Move } from "./ladder";
import type { Outcome } from "./raising";
import type { Act, RefinedStep, SwitchLog } from "./switch-log";

/** Refinements that follow one another this closely, with no switch between, were made for the same one. */
const SAME_OCCASION_MS = 1500;

function actOf(world: World, { operator, cast, subject }: Move): Act {
  const { location } = world.builtIn;
  const [to] = operator.effects.flatMap(({ predicate, args, value, each }) => {
    const [who, where] = predicate === location && value && each.length === 0 ? valuesOf(args, cast) : [];
    return who === subject ? [where] : [];
  });
  const from = cast.find((entity) => entity !== to && world.entities[entity].area);
  const caption = capitalise(describeEvent(world, operator, cast));
  const object = cast.find(
    (entity, slot) => entity !== subject && world.entities[entity].object && !operator.roles[slot].shared,
  );
  return { subject, object, label: operator.event.label, caption, way: to === undefined ? undefined : [from, to] };
}

/** Parties are refined one by one. Their steps from one moment are shown together, ending on the same tick. */
function addStep(steps: RefinedStep[], step: RefinedStep): void {
  const isFolded = step.folded !== undefined;
  const same = steps.find((other) =>
    isFolded
      ? other.folded !== undefined && other.level === step.level
      : other.folded === undefined && other.time === step.time && other.rank === step.rank,
  );
  if (!same) return void steps.push(step);
  if (same.folded !== undefined) same.folded += step.folded ?? 0;
  same.acts.push(...step.acts);
  same.failures.push(...step.failures);
  const length = Math.max(same.ticks.length, step.ticks.length);
  same.ticks = Array.from({ length }, (_, i) => [same, step].flatMap(({ ticks }) => ticks.at(i - length) ?? []));
}

/** A `sequel` is of what was still under way at the last refinement. */
export function logRefinement(
  log: SwitchLog,
  time: number,
  to: number,
  outcomes: Outcome[],
  expanded: number,
  isSequel: boolean,
): void {
  const told = outcomes.filter(({ step }) => step.flips.size > 0);
  if (told.length === 0) return;
  log.version++;
  const last = log.entries.findLast((each) => each.to === to && each.steps.length > 0);
  const from = Math.min(...told.map(({ step }) => step.level));
  const entry =
    last && (isSequel || (time - last.time <= SAME_OCCASION_MS && last.areas.length === 0))
      ? last
      : log.add({ time, from, to });
  const acts = (moves: Move[]): Act[] => moves.map((move) => actOf(log.world, move));
  for (const { step, ticks, fate, isUndecided = false } of told) {
    const { rank, level, folded } = step;
    const failures =
      fate === "refined" ? [] : [...step.flips.keys()].map((subject) => ({ subject, fate, isUndecided }));
    addStep(entry.steps, {
      time: step.time,
      rank,
      level,
      folded,
      acts: acts(step.moves),
      ticks: ticks.map(acts),
      failures,
    });
  }
  entry.steps.sort(
    (a, b) =>
      b.level - a.level ||
      Number(a.folded === undefined) - Number(b.folded === undefined) ||
      a.time - b.time ||
      b.rank - a.rank,
  );
  entry.expanded += expanded;
  if (entry.areas.length === 0) entry.time = time;
}
