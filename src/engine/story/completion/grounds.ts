/**
 * A reason is found on one route, and its event may be played on others. So while an arc is being completed, each inserted
 * event is barred wherever the beliefs that its reason rests on are otherwise. The analysis then does the rest.
 */
import { constant } from "../../logic/arithmetic";
import { beliefAbout } from "../../logic/beliefs";
import { could, supportOf } from "../../logic/evaluate";
import { atomKey, forEachChoice, type Formula, type Literal } from "../../logic/formula";
import { historyOf } from "../../logic/history";
import type { Mind } from "../../logic/mind";
import { aimOf } from "../../logic/parts";
import { type Barred, barring, eventsIn, type Occurrence, type Reason, type ScriptBeat } from "../../logic/script";
import { allOf, not } from "../../logic/simplify";
import type { World } from "../../logic/world";
import type { Arc, Card, Casting } from "../../model/project";

/** The beliefs about the world that make someone's plan possible and worth while. What they think others think is left out. */
export function groundsOf(world: World, event: Occurrence, { who, plan, part }: Reason, outer: Mind): Literal[] {
  const start = outer.of(who);
  const grounds: Literal[] = [];
  const written = new Set<string>();
  let mind = start;
  function read(formula: Formula, env: number[]): void {
    for (const literal of supportOf(formula, could(formula, true, [...env], mind), [...env], mind))
      if (!written.has(atomKey(literal)) && !literal.predicate.believed) grounds.push(literal);
  }
  const weigh = (): void => {
    if (part) return read(aimOf(part), part.card.cast);
    for (const { amount } of world.wants.get(who) ?? [])
      read(amount.op === "if" ? amount.when : { op: "compare", sign: "=", left: amount, right: amount }, [who]);
  };
  weigh();
  for (const step of [event, ...plan]) {
    for (const need of step.operator.needs) read(need, step.cast);
    for (const { each, when, predicate } of step.operator.effects) {
      const env = [...step.cast];
      if (when && !predicate.believed) forEachChoice(each, env, () => read(when, env));
    }

    mind = mind.after(step);
    for (const literal of mind.state.changesSince(start.state, world.predicates)) written.add(atomKey(literal));
  }
  weigh();
  return grounds
    .filter(({ predicate, args, value }) =>
      predicate.range ? start.read(predicate, args) === value : start.may(predicate, args, value === true),
    )
    .map(({ predicate, args, value }) => ({ predicate: beliefAbout(predicate, world), args: [who, ...args], value }));
}

function conditionOf({ predicate, args, value }: Literal): Formula {
  if (typeof value !== "boolean")
    return { op: "compare", sign: "=", left: { op: "value", predicate, args }, right: constant(value) };
  return value ? { op: "atom", predicate, args } : not({ op: "atom", predicate, args });
}

/** Gives the inserted events of a line their bars. */
export function barWithoutGrounds(world: World, steps: ScriptBeat[]): void {
  let { mind } = historyOf(world);
  for (const event of world.wants.size > 0 ? eventsIn(steps) : []) {
    const before = mind;
    const reasons = event.inserted ? (event.reasons ?? []).filter(({ isSearch }) => !isSearch) : [];
    const grounds = reasons.flatMap((reason) => groundsOf(world, event, reason, before));
    const distinct = new Map(grounds.map((literal) => [atomKey(literal), conditionOf(literal)]));
    mind = mind.after(event);
    if (distinct.size > 0) event.operator = barring(event.operator, not(allOf([...distinct.values()])));
  }
}

export function withoutBars(arc: Arc): Arc {
  const bare = ({ barredWhen, ...move }: Casting & Barred): Casting => move;
  const beats = arc.beats.map((beat) => ({
    ...beat,
    cards: beat.cards.map(({ barredWhen, ...card }: Card & Barred) =>
      card.moves ? { ...card, moves: card.moves.map(bare) } : card,
    ),
  }));
  return { ...arc, beats };
}
