/** Refines a history of one world into the events of another, finer one. Their words are matched by id. */
import { describeEvent, describeFormula, listOf, namesOf } from "../logic/describe";
import type { Budget } from "../logic/grounding/budget";
import { atomKey, type Literal } from "../logic/formula";
import type { Occurrence, Script } from "../logic/script";
import type { World } from "../logic/world";
import { InputError } from "../model/problem";
import { after, dependOnOrder, faultInCast, unmetNeed } from "../planner/validate";
import { type Bits, bitsOf, either, flipped } from "./bits";
import { finish } from "../structures/work";
import { Ladder, type Move } from "./ladder";
import { type AbstractStep, Refiner, ticksOf } from "./refiner";

export type Refinement = { expanded: number } & (
  { status: "refined"; steps: Move[][][] } | { status: "impossible"; reason: string }
);

const told = (world: World, { operator, cast }: Occurrence): string => describeEvent(world, operator, cast);

/** For each step and each of its subjects, the atoms that change. Throws an InputError for a step that cannot happen. */
function changesIn(world: World, { beats }: Script): Map<number, Literal[]>[] {
  let state = world.start;
  return beats.map(({ events, until }, step) => {
    const fail = (reason: string): never => {
      throw new InputError(reason, `step ${step + 1}`);
    };
    if (until) fail("A history has only events, and no conditions.");
    const start = state;
    const changes = new Map<number, Literal[]>();
    for (const [i, event] of events.entries()) {
      const name = `"${told(world, event)}"`;
      const subject = event.cast.at(0) ?? -1;
      const fault = faultInCast(event);
      if (fault) fail(`${name} has ${fault.type === "open" ? "an open slot" : "a participant of the wrong type"}.`);
      const need = unmetNeed(event, start) ?? unmetNeed(event, state);
      const other = events.slice(0, i).find((earlier) => dependOnOrder(world, earlier, event, start));
      if (changes.has(subject)) fail(`${name} has the same subject as another event of its step.`);
      if (other && !unmetNeed(event, start)) fail(`${name} and "${told(world, other)}" depend on their order.`);
      if (need) fail(`${name} needs that ${describeFormula(world, need, namesOf(world, event.operator, event.cast))}.`);
      const next = after(event, state);
      changes.set(subject, next.changesSince(state, world.predicates));
      state = next;
    }
    return changes;
  });
}

/** An event's first participant is its subject. */
export function refineHistory(abstract: World, detailed: World, history: Script, budget: Budget): Refinement {
  const changes = changesIn(abstract, history);
  budget.begin("Listing the detailed events");
  const ladder = new Ladder(detailed, budget, { subjectOf: () => 0 });
  const entityOf = (entity: number): number => detailed.entityById.get(abstract.entities[entity]?.id)?.index ?? -1;
  const exact = ladder.where(
    ({ predicate, args }) =>
      abstract.predicateById.has(predicate.id) &&
      args.every((entity) => abstract.entityById.has(detailed.entities[entity].id)),
  );
  const matched = ({ predicate: { id }, args, value }: Literal): Literal[] => {
    const predicate = detailed.predicateById.get(id);
    return predicate ? [{ predicate, args: args.map(entityOf), value }] : [];
  };
  const values = new Set(ladder.task.values.map(atomKey));
  const canChange = (literal: Literal): boolean =>
    matched(literal).some((own) => ladder.atomOf(own) !== undefined || values.has(atomKey(own)));
  let state = ladder.stepper.start();
  function flipsOf(literals: Literal[]): Bits {
    const before = state;
    state = ladder.withValues(state, literals);
    const atoms = literals.flatMap((literal) => ladder.atomOf(literal) ?? []);
    return either(bitsOf(state.length, atoms), flipped(before, state));
  }
  // A step that makes true what the detailed world never can is where the search would fail at the latest.
  const hopeless = changes.findIndex((step) => ![...step.values()].flat().every(canChange));
  const steps = changes.slice(0, hopeless < 0 ? undefined : hopeless).map((step): AbstractStep => ({
    exact,
    flips: new Map([...step].map(([who, literals]) => [entityOf(who), flipsOf(literals.flatMap(matched))])),
  }));

  budget.begin("Refining");
  const effort = { budget, mostStates: Infinity, expanded: 0 };
  const { plans } = finish(new Refiner(ladder).refine(ladder.top, ladder.stepper.start(), steps, effort));
  const { expanded } = effort;
  const stuck = history.beats.at(plans.length);
  if (!stuck) return { status: "refined", steps: plans.map((plan) => ticksOf(ladder, plan)), expanded };
  const events = listOf(stuck.events.map((event) => told(abstract, event)));
  const before = plans.length > 0 ? ", however the steps before it are refined" : "";
  return {
    status: "impossible",
    reason: `No detailed events have the outcome of step ${plans.length + 1} (${events})${before}.`,
    expanded,
  };
}
