/** Finds the events that carry a world through a script: in small, likely worlds first, and in the whole one if those fail. */
import type { Budget } from "../logic/grounding/budget";
import { grounding } from "../logic/grounding/ground";
import { narrowing } from "../logic/grounding/narrow";
import type { Scope } from "../logic/grounding/patterns";
import type { Task } from "../logic/grounding/task";
import type { Script } from "../logic/script";
import type { State } from "../logic/state";
import type { Operator, World } from "../logic/world";
import { finish, type Work } from "../structures/work";
import { likelyCast } from "./likely-cast";
import { hasMotives } from "./motives/reading-depth";
import { solvingWithMotives } from "./motives/solve-motives";
import { type Effort, searchAgain, type Solution, solveTask } from "./solve-task";

export interface SolveOptions
  extends Pick<Scope, "waived" | "without" | "isAlone" | "castsPlayer">, Pick<Effort, "isHurried"> {
  start?: State;
  /** Only whether there is a story matters, and not how good it is. */
  isProbe?: boolean;
  /** Tries only the small worlds. "exhausted" is then a good guess, and not a proof. */
  isQuick?: boolean;
  /** It is thought impossible, so the small worlds are not worth trying. */
  isSuspect?: boolean;
  /** The most work for the search of the whole world. */
  work?: number;
}

/** `each` is how many there are of every look-alike sort. */
const SMALL_WORLDS = [
  { each: 1, hasLastResorts: false, isPlain: true, work: 3e6 },
  { each: 1, hasLastResorts: false, isPlain: false, work: 5e6 },
  { each: 1, hasLastResorts: true, isPlain: false, work: 10e6 },
  { each: 3, hasLastResorts: true, isPlain: false, work: 15e6 },
];

/** Where more characters than this are all unlike each other, as in a town, those whom the story names are tried alone. */
const CROWD = 50;
const NAMED_ONLY = { each: 0, hasLastResorts: false, isPlain: true, work: 1e6 };

/** In the first round. */
const WORK_FOR_THE_WHOLE = 30e6;
const LAST_RESORT_RATIO = 5;
/** With no more casts of events than this, leaving anyone out would save nothing, and could make the story longer. */
const TINY = 1000;
/** Up to this many entities, listing the whole world costs little more than listing a large cast. */
const SMALL_ENOUGH = 100;

/** The same world, in which everyone does whatever the story needs. */
export const withoutWants = (world: World): World => ({ ...world, wants: new Map() });

/** An event or a rule that costs more than this is a last resort. */
export function mostOrdinaryCost({ operators }: World): number {
  return (
    LAST_RESORT_RATIO *
    Math.max(
      1,
      [...operators.values()].reduce((least, { cost }) => Math.min(least, cost), Infinity),
    )
  );
}

/** The scopes to try, smallest first, leaving out any that would be the same as another. The last is the whole world. */
export function* scopesFor(world: World, script: Script, start: State): Iterable<{ scope: Scope; work: number }> {
  const operators = [...world.operators.values()];
  const reluctances = operators.flatMap(({ restraints }) => restraints.flatMap(({ cost }) => cost ?? []));
  const costs = [...operators.map(({ cost }) => cost), ...reluctances];
  const ordinary = mostOrdinaryCost(world);
  const changesHands = world.predicates.some(
    (predicate) => predicate.single >= 0 && predicate !== world.builtIn.location,
  );
  const castsOf = ({ roles }: Operator): number =>
    roles.reduce((count, { domain }) => count * domain.members.length, 1);
  const isTiny = operators.reduce((sum, operator) => sum + castsOf(operator), 0) <= TINY;
  const casts = new Map<number, Set<number>>();
  const keyOf = ({ cast, mostCost, isPlain = false }: Scope): string =>
    `${cast?.size ?? world.entities.length} ${mostCost} ${isPlain}`;
  const tried = new Set([keyOf({})]);
  const likely = isTiny ? world.everything.has : likelyCast(world, script, start, 1);
  casts.set(1, likely);
  const isCrowd = [...likely].filter((entity) => world.entities[entity].character).length > CROWD;
  for (const { each, hasLastResorts, isPlain, work } of isCrowd ? [NAMED_ONLY, ...SMALL_WORLDS] : SMALL_WORLDS) {
    const cast = casts.get(each) ?? (isTiny ? world.everything.has : likelyCast(world, script, start, each));
    casts.set(each, cast);
    const mostCost = !hasLastResorts && costs.some((cost) => cost > ordinary) ? ordinary : undefined;
    const scope = { cast, mostCost, isPlain: isPlain && (changesHands || reluctances.length > 0) };
    if (!tried.has(keyOf(scope))) yield { scope, work };
    tried.add(keyOf(scope));
  }
  yield { scope: {}, work: WORK_FOR_THE_WHOLE };
}

/** Searches the unsettled worlds in turn, for longer each round, until one has a story or the whole one has none. */
function* persevere(unsettled: Task[], whole: Task, budget: Budget, effort: Effort): Work<Solution> {
  let tasks = unsettled;
  for (let round = 0; ; round++) {
    const work = WORK_FOR_THE_WHOLE * 2 ** round;
    const isLast =
      tasks.length === 1 && (round > 1 || whole.ops.every(({ cost, stage }) => cost === (stage < 0 ? 1 : 0)));
    for (const task of tasks) {
      // Costs lead to better stories, but can hide the way to any story at all, so every other round does without them.
      const solution = yield* searchAgain(task, budget, { ...effort, work: isLast ? Infinity : work }, round % 2 === 0);
      if (solution.status === "found" || (solution.status === "exhausted" && task === whole)) return solution;
      if (solution.status === "exhausted") tasks = tasks.filter((other) => other !== task);
    }
  }
}

export function* solving(world: World, script: Script, budget: Budget, options: SolveOptions = {}): Work<Solution> {
  const {
    start = world.start,
    waived,
    without,
    isAlone,
    castsPlayer,
    isProbe = false,
    isQuick,
    work: mostWork = Infinity,
  } = options;
  const effort = {
    work: mostWork,
    isProbe,
    isHurried: options.isHurried,
    scenery: (entity: number): boolean => entity < world.space.places.length,
  };
  const limits = { waived, without, isAlone, castsPlayer, isForSearch: true };
  if (hasMotives(world, script)) {
    const scopes = [...scopesFor(world, script, start)]
      .filter(({ scope }) => scope.cast !== world.everything.has || scope.mostCost)
      .map(({ scope }) => ({ ...scope, ...limits }));
    return yield* solvingWithMotives({ ...world, start }, script, scopes, budget, effort, () =>
      solving(withoutWants(world), script, budget, { ...options, isProbe: true }),
    );
  }
  const unsettled: Task[] = [];
  let { isSuspect = false } = options;
  let solution: Solution = { status: "gave-up" };
  for (const { scope, work } of scopesFor(world, script, start)) {
    const allowsEverything = !scope.isPlain && scope.mostCost === undefined;
    // After a proof that the likeliest story fails, a world only slightly larger seldom helps, and probes and repairs cannot wait.
    const isHalfway = !scope.isPlain && !allowsEverything;
    if ((isSuspect && scope.cast) || ((isProbe || options.isHurried) && isHalfway && solution.status === "exhausted"))
      continue;
    budget.begin(scope.cast ? "Listing what a small cast can do" : "Listing everything that can happen");
    const whole = yield* grounding(world, script, start, budget, { ...scope, ...limits });
    const task = yield* narrowing(whole);
    solution = yield* solveTask(task, budget, { ...effort, work: Math.min(work, mostWork) });
    if (solution.status === "found" || (isQuick && allowsEverything)) break;
    if (solution.status === "gave-up") unsettled.push(task);
    if (solution.status === "gave-up" && !scope.cast && mostWork === Infinity)
      return yield* persevere(unsettled, task, budget, effort);
    // If a small cast has been proved unable to, a few more look-alikes seldom help.
    isSuspect ||= allowsEverything && solution.status === "exhausted" && world.entities.length <= SMALL_ENOUGH;
  }
  return solution;
}

export const solve = (...given: Parameters<typeof solving>): Solution => finish(solving(...given));
