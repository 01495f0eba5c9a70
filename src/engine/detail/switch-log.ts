/** The latest switches of level, each with the refinement that it took, in plain data for whoever shows them. */
import type { World } from "../logic/world";
import type { Fate } from "./raising";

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

/** The subjects who went another way in a step than its abstract action did. */
export function detourersIn({ acts, ticks }: RefinedStep): number[] {
  const ways = (all: Act[], who: number): string =>
    all.flatMap(({ subject, way }) => (subject === who && way ? way[1] : [])).join();
  const subjects = new Set(acts.map(({ subject }) => subject));
  return [...subjects].filter((who) => ways(acts, who) !== ways(ticks.flat(), who));
}

export class SwitchLog {
  readonly entries: Switch[] = [];
  /** Goes up with every change. */
  version = 0;

  constructor(readonly world: World) {}

  add(entry: Pick<Switch, "time" | "from" | "to">): Switch {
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

  /** `levels` are as they now are. `ceilings` has the areas that agents are in. */
  note(
    time: number,
    switches: [area: number, from: number][],
    levels: number[],
    heads: number[],
    ceilings: [area: number, level: number][],
  ): void {
    for (const [area, from] of switches.filter(([each]) => heads[each] === each))
      this.switched(
        time,
        area,
        from,
        levels[area],
        ceilings.some(([place]) => heads[place] === area),
      );
  }

  /** With `isPeopled`, agents are in the area, so it is the one that the last refinement was made for. */
  private switched(time: number, area: number, from: number, to: number, isPeopled: boolean): void {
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
}
