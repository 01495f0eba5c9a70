/** What can go wrong in an interactive story, found before anyone plays it. It is plain data, to cross from a worker. */
import { capitalise, describeEvent, describeState } from "../logic/describe";
import type { Formula, Literal } from "../logic/formula";
import { Budget, type Limits } from "../logic/grounding/budget";
import type { ScriptBeat } from "../logic/script";
import type { Id } from "../model/ids";
import { LIMITS } from "../model/limits";
import { Analysis, rowsAfterFaults } from "../story/analysis";
import { blameFor, turnsOf } from "../story/blame";
import type { Flow } from "../story/flow";
import { contentIn, NOBODY } from "../story/graph/cells";
import { withinLimit } from "../story/graph/explore";
import type { Finding } from "../story/graph/passing";
import { countOf, type States } from "../story/graph/state-space";
import { interactionsFor } from "../story/interactions";
import { differences } from "../structures/shared-vector";
import { breachesOf, type Conflict, conflictsOf } from "./conflicts";
import type { Playbook } from "./playbook";
import { describeStumble } from "./troubles";

/** A beat is safe only if every state in which it can be reached has been tried, and so has every deed in each. */
export type Verdict = "safe" | "broken" | "undecided" | "unreached";

export interface BeatAnalysis {
  beat: Id;
  verdict: Verdict;
  states: number;
  /** What has changed since the world's start: in all of those states, and in only some. */
  certain: string[];
  possible: string[];
}

export interface Inconsistency {
  beat: Id;
  card?: Id;
  text: string;
  /** The beats of the shortest route to it, and the turns that that takes. */
  route: Id[];
  turns: string[];
}

export interface ArcAnalysis {
  id: Id;
  beats: BeatAnalysis[];
  inconsistencies: Inconsistency[];
  conflicts: Conflict[];
  /** The deeds that begin it, if the player can at the start, and the other arcs that it can begin. */
  begunBy: string[];
  begins: Id[];
}

const MOST_FACTS = 40;
const MOST_INCONSISTENCIES = 200;

function factsOf({ world, flow, space }: Analysis, states: States): Pick<BeatAnalysis, "certain" | "possible"> {
  const assumed = flow.entry
    .changesSince(world.start, world.predicates)
    .map(({ predicate, args }) => space.cells.of(predicate, args));
  const cells = new Set([...assumed, ...differences(states.codes, []).map((index) => space.cells.all[index])]);
  const facts = { certain: new Set<string>(), possible: new Set<string>() };
  for (const cell of cells) {
    const { predicate, args } = cell;
    const start = contentIn(world.start, predicate, args);
    const isSure = space.contentOf(states, cell) !== undefined;
    if (facts[isSure ? "certain" : "possible"].size >= MOST_FACTS) continue;
    const contents = space.codesIn(states, cell).map((code) => cell.contents[code]);
    // Where something has gone says enough, without where it has left.
    const literals = contents.flatMap((content): Literal[] => {
      if (content === start || typeof content === "object") return [];
      if (predicate.single < 0) return [{ predicate, args, value: content }];
      return [
        {
          predicate,
          args: args.with(predicate.single, Number(content === NOBODY ? start : content)),
          value: content !== NOBODY,
        },
      ];
    });
    for (const text of describeState(world, literals.slice(0, MOST_FACTS)))
      facts[contents.length === 1 ? "certain" : "possible"].add(text);
  }
  return { certain: [...facts.certain].slice(0, MOST_FACTS), possible: [...facts.possible].slice(0, MOST_FACTS) };
}

function inconsistencyAt(analysis: Analysis, { row, fault, states }: Finding): Inconsistency {
  const { world, flow } = analysis;
  const { beat, steps } = flow.stops[row];
  const route = analysis.routeTo(row, states);
  const { turns } = blameFor(flow, route, [fault]);
  return {
    beat: beat.id,
    card: "event" in fault && !fault.event?.isSilent ? fault.event?.card : undefined,
    text: capitalise(describeStumble(world, fault, steps.at(-1)?.until)),
    route: route.map((visit) => flow.stops[visit.row].beat.id),
    turns: turnsOf(world, flow, turns.length > 0 ? turns : route),
  };
}

/** Whether some beat of the arc makes a condition come true. */
function bringsAbout({ flow, passings, stepper }: Analysis, condition: Formula): boolean {
  return flow.stops.some(({ steps, ways }, row) => {
    const { played, passed } = passings[row] ?? {};
    const turns = (states: States | undefined, own: ScriptBeat[]): boolean =>
      own.length > 0 &&
      stepper.possibly.where(stepper.play(stepper.possibly.where(states, condition, false), own, row), condition) !==
        undefined;
    return (
      turns(played, steps) ||
      ways.some((way) => way.steps.length > 0 && turns(stepper.possibly.where(passed, way.condition), way.steps))
    );
  });
}

export function analyseArc(playbook: Playbook, flow: Flow, budget: Budget, work?: number): ArcAnalysis {
  const { world, triggered } = playbook;
  // Following every fact tells the most. Where that makes many states, those that nothing can read are let go.
  const whole = new Analysis(world, flow, { concern: "everything", stopsAtFaults: true, budget, work });
  const isSmall =
    whole.undecided.size === 0 &&
    whole.passings.every((passing) => !passing || countOf(passing.arrived) <= LIMITS.statesTried);
  const analysis = isSmall
    ? whole
    : new Analysis(world, flow, { concern: "interactions", stopsAtFaults: true, budget, work });
  const { breaches, strains, undecided } = breachesOf(analysis, budget);
  const broken = new Set(analysis.faults.map(({ row }) => row));
  const afterFaults = rowsAfterFaults(analysis);
  const beats = flow.stops.map(({ beat }, row): BeatAnalysis => {
    const fullest = whole.passings[row] ? whole : analysis;
    const { arrived } = fullest.passings[row] ?? {};
    const isUnsure = analysis.doubts.has(row) || undecided.has(row) || afterFaults.has(row);
    const verdict = broken.has(row) ? "broken" : isUnsure ? "undecided" : arrived ? "safe" : "unreached";
    fullest.refresh();
    const facts = arrived && withinLimit(() => factsOf(fullest, arrived));
    return { beat: beat.id, verdict, states: arrived ? countOf(arrived) : 0, certain: [], possible: [], ...facts };
  });
  const found = analysis.faults.slice(0, MOST_INCONSISTENCIES).map((finding) => inconsistencyAt(analysis, finding));
  const begins = triggered.filter(
    (other) => other !== flow && other.arc.trigger && withinLimit(() => bringsAbout(whole, other.trigger)),
  );
  return {
    id: flow.id,
    beats,
    inconsistencies: [...new Map(found.map((each) => [`${each.beat} ${each.text} ${each.turns}`, each])).values()],
    conflicts: conflictsOf(playbook, flow, [...breaches, ...strains], budget),
    begunBy: (interactionsFor(world, flow.trigger, world.start) ?? []).map(({ operator, cast }) =>
      capitalise(describeEvent(world, operator, cast)),
    ),
    begins: begins.map(({ id }) => id),
  };
}

export function analyse(playbook: Playbook, limits: Limits = {}): ArcAnalysis[] {
  const budget = new Budget(limits);
  return [...playbook.flows.values()].map((flow) => {
    budget.begin(`Analysing “${flow.arc.label}”`);
    return analyseArc(playbook, flow, budget);
  });
}
