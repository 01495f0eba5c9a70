/** The latest switches of level, each with the refinement that it took, in plain data for whoever shows them. */
import { capitalise, describeEvent } from "../logic/describe";
import { valuesOf } from "../logic/formula";
import type { World } from "../logic/world";
import type { Move } from "./ladder";
import type { Fate, Outcome } from "./raising";

export interface Act {
  subject: number;
  /** The other participant that it is done to, if there is one. */
  object?: number;
  label: string;
  caption: string;
  /** The area that it takes its subject to, and the one that it names besides. */
  way?: [from: number | undefined, to: number];
}

export interface RefinedStep {
  time: number;
  rank: number;
  level: number;
  /** How many actions were folded into it. */
  folded?: number;
  acts: Act[];
  ticks: Act[][];
  /** For each subject whose part has no refinement. */
  failures: { subject: number; fate: Exclude<Fate, "refined">; isUndecided: boolean }[];
}

export interface Switch {
  id: number;
  time: number;
  from: number;
  to: number;
  /** None for a refinement that no area has needed yet. */
  areas: number[];
  steps: RefinedStep[];
  /** The actions that its searches tried. */
  expanded: number;
}

const MOST_KEPT = 60;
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

/** The subjects who went another way in a step than its abstract action did. */
export function detourersIn({ acts, ticks }: RefinedStep): number[] {
  const ways = (all: Act[], who: number): string =>
    all.flatMap(({ subject, way }) => (subject === who && way ? way[1] : [])).join();
  const subjects = new Set(acts.map(({ subject }) => subject));
  return [...subjects].filter((who) => ways(acts, who) !== ways(ticks.flat(), who));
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

export class SwitchLog {
  readonly entries: Switch[] = [];
  /** Goes up with every change. */
  version = 0;

  constructor(private readonly world: World) {}

  private add(entry: Pick<Switch, "time" | "from" | "to">): Switch {
    const added = { ...entry, id: this.version, areas: [], steps: [], expanded: 0 };
    this.entries.push(added);
    // A refinement says more than a plain switch, so it is kept for longer.
    if (this.entries.length > MOST_KEPT)
      this.entries.splice(
        Math.max(
          0,
          this.entries.findIndex(({ steps }, i) => i < MOST_KEPT / 2 && steps.length === 0),
        ),
        1,
      );
    return added;
  }

  /** With `isPeopled`, agents are in the area, so it is the one that the last refinement was made for. */
  switched(time: number, area: number, from: number, to: number, isPeopled: boolean): void {
    this.version++;
    const { entries } = this;
    const last =
      isPeopled && from < to ? entries.findLast((each) => each.to === to && each.steps.length > 0) : undefined;
    const refinement = last?.areas.length === 0 ? Object.assign(last, { time, from }) : undefined;
    const alike =
      entries.at(-1)?.time === time
        ? entries.findLast((each) => each.time === time && each.from === from && each.to === to)
        : undefined;
    const entry = refinement ?? (alike && !this.hasLeft(alike, area) ? alike : this.add({ time, from, to }));
    entry.areas.push(area);
  }

  private hasLeft(entry: Switch, area: number): boolean {
    return this.entries.slice(this.entries.lastIndexOf(entry)).some(({ areas }) => areas.includes(area));
  }

  /** A `sequel` is of what was still under way at the last refinement. */
  refined(time: number, to: number, outcomes: Outcome[], expanded: number, isSequel: boolean): void {
    const told = outcomes.filter(({ step }) => step.flips.size > 0);
    if (told.length === 0) return;
    this.version++;
    const last = this.entries.findLast((each) => each.to === to && each.steps.length > 0);
    const from = Math.min(...told.map(({ step }) => step.level));
    const entry =
      last && (isSequel || (time - last.time <= SAME_OCCASION_MS && last.areas.length === 0))
        ? last
        : this.add({ time, from, to });
    const acts = (moves: Move[]): Act[] => moves.map((move) => actOf(this.world, move));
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
}
