/** Why characters do what they do, in the author's words. Each card is told for the shortest route to it. */
import { capitalise, describeEvent, describeFormula, describeLiteral, listOf, namesOf } from "../../logic/describe";
import { describeWant } from "../../logic/describe-wants";
import { evaluate, holds } from "../../logic/evaluate";
import type { Formula } from "../../logic/formula";
import { Budget, withinBudget } from "../../logic/grounding/budget";
import type { Mind } from "../../logic/mind";
import { DRAFT, needingReasons, type Occurrence, type Reason } from "../../logic/script";
import type { Want, World } from "../../logic/world";
import { cardsOf } from "../../model/arcs";
import type { Id } from "../../model/ids";
import type { Arc } from "../../model/project";
import { ReasonFinder } from "../../planner/motives/reason-finder";
import { groundsOf } from "../completion/grounds";
import { routesOver, type RouteStep } from "./route-steps";

export interface PlanStep {
  text: string;
  /** It is the first that could not really happen, since this is so. */
  foiledBy?: string;
  /** Of the others whom it counts on. */
  reasons: ToldReason[];
}

export interface ToldReason {
  who: Id;
  name: string;
  /** Such as "Ann wants this: the door is open". Absent if no reason was found. */
  because?: string;
  /** What the plan rests on that is not so. */
  mistakes: string[];
  /** What they mean to follow. */
  plan: PlanStep[];
  /** Every step could be taken, and they would be no better off. */
  isInVain?: boolean;
}

export const sentenceFor = (world: World, { operator, cast }: Pick<Occurrence, "operator" | "cast">): string =>
  capitalise(describeEvent(world, operator, cast));

/** Of the beliefs that a reason rests on, those that are wrong. A want that they only wrongly think unmet is among them. */
function mistakesIn(world: World, event: Occurrence, reason: Reason, truth: Mind): string[] {
  const beliefs = reason.isSearch ? [] : groundsOf(world, event, reason, truth);
  const wrong = beliefs.flatMap(({ predicate: { believed }, args: [, ...args], value }) =>
    believed && truth.state.valueAt(believed, args) !== value ? { predicate: believed, args, value } : [],
  );
  // What they take to be so says more than what they have missed.
  const claims = wrong.filter(({ value }) => value !== false);
  return [...new Set((claims.length > 0 ? claims : wrong).map((literal) => describeLiteral(world, literal)))];
}

/** `truth` is the world in which the plan would really be tried, as far as whoever is asking knows. */
function told(world: World, first: Occurrence, reason: Reason, truth: Mind): ToldReason {
  const { who, plan, part, isSearch } = reason;
  const { id, label } = world.entities[who];
  const start = isSearch ? truth : truth.of(who);
  let mind = start;
  let real: Mind | undefined = truth;
  const steps: PlanStep[] = [];
  for (const step of [first, ...plan]) {
    const { operator, cast, reasons = [] } = step;
    const unmet: Formula | undefined = operator.needs.find((need) => real && !holds(need, [...cast], real));
    steps.push({
      text: sentenceFor(world, step),
      ...(unmet && { foiledBy: describeFormula(world, unmet, namesOf(world, operator, cast), false) }),
      reasons: step === first ? [] : reasons.map((other) => told(world, step, other, mind)),
    });
    mind = mind.after(step);
    real = unmet ? undefined : real?.after(step);
  }
  const amountIn = ({ amount }: Want, facts: Mind): unknown => evaluate(amount, [who], facts);
  const gain = part ? undefined : world.wants.get(who)?.find((want) => amountIn(want, mind) !== amountIn(want, start));
  const mistakes = mistakesIn(world, first, reason, truth);
  const aim = part
    ? `is getting ready for “${sentenceFor(world, part.card)}”`
    : `wants this: ${describeWant(world, gain?.text ?? "", label)}`;
  const thought =
    mistakes.length > 0 ? `. ${capitalise(label)} wrongly thinks that ${listOf(mistakes.slice(0, 2))}` : "";
  return {
    who: id,
    name: label,
    because: capitalise(`${label} ${aim}${thought}`),
    mistakes,
    plan: steps.slice(1),
    ...(gain && real && amountIn(gain, real) === amountIn(gain, truth) && { isInVain: true }),
  };
}

/** Those who have wants and must agree to it. An event that changes nothing serves no want, and needs no reason. */
export const doersOf = (world: World, event: Occurrence): number[] =>
  event.operator.id === DRAFT || (event.operator.effects.length === 0 && !event.inserted)
    ? []
    : needingReasons(world, { ...event, inserted: true });

export const finderFor = (world: World, id: Id, steps: RouteStep[], budget = new Budget()): ReasonFinder =>
  new ReasonFinder(world, { arc: id, beats: steps.map(({ event }) => ({ events: [event] })) }, budget);

export interface CardReasons {
  card: Id;
  reasons: ToldReason[];
}

/** For the cards that can happen and need reasons, one at a time, since each may take a while. */
export function* reasonsOn(world: World, id: Id, arc: Arc, only?: Id[]): Generator<CardReasons> {
  const wanted = new Set(world.wants.size > 0 ? (only ?? cardsOf(arc).map((card) => card.id)) : []);
  for (const steps of routesOver(world, id, arc, wanted)) {
    let finder: ReasonFinder | undefined;
    for (const [place, { event, before, isPossible }] of steps.entries()) {
      const { card = "", folded, inserted } = event;
      const doers = !folded && wanted.delete(card) && isPossible ? doersOf(world, event) : [];
      const reasons = doers.map((who): ToldReason => {
        const reason = withinBudget(
          () => (finder ??= finderFor(world, id, steps)).reasonFor(place, who, inserted || only !== undefined),
          () => undefined,
        );
        const { id: own, label } = world.entities[who];
        return reason ? told(world, event, reason, before) : { who: own, name: label, mistakes: [], plan: [] };
      });
      if (reasons.length > 0) yield { card, reasons };
    }
  }
}
