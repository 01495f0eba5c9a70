/** Says which steps of a story make sense to those who take them, and why. */
import { misleads } from "../../logic/beliefs";
import { OPEN } from "../../logic/formula";
import { cardsAhead, marksIn, partsIn } from "../../logic/parts";
import type { Occurrence, Reason } from "../../logic/script";
import { actingIn } from "../../model/roles";
import { cached, getOrAdd } from "../../structures/cached";
import type { Work } from "../../structures/work";
import type { Judge } from "../search";
import type { Unwilling } from "../solve-task";
import type { Packed } from "../stepper";
import { type Goal, goalOfPart } from "./goals";
import { isReaction, type MotiveTask, occurrenceOf } from "./ground-motives";
import type { Minds } from "./minds";
import type { NewPairs } from "./new-pairs";
import type { Intention, Reasoner } from "./reasoner";

/** How many of their coming cards a character gets ready for. */
const CARDS_AHEAD = 3;

export class StoryJudge implements Judge {
  readonly stepper: Minds;
  /** Whoever the planner casts in a card of the author's needs no reason for it, and people may stumble on a secret. */
  isLenient = false;
  /** The op of each stage, as far as those have been settled. */
  casts?: number[];
  /** By inserted step that has never been allowed: who refused it, the earliest first. */
  readonly unwilling = new Map<number, Unwilling>();
  /** With it, only steps that bring something new are allowed. */
  novelty?: NewPairs;
  /** By op: how often it was refused, for as long as it has never been allowed. */
  readonly refusals = new Map<number, number>();
  private readonly isPlain: boolean;
  private readonly parts = new Map<string, Goal[]>();
  private readonly goalsOfCard = cached((card: Occurrence) =>
    partsIn(card).map((part) => goalOfPart(this.stepper, part)),
  );

  constructor(
    private readonly problem: MotiveTask,
    readonly reasoner: Reasoner,
    private readonly mostCards = CARDS_AHEAD,
  ) {
    this.stepper = reasoner.minds;
    this.isPlain = !misleads(problem.world);
  }

  private partsOf(who: number, stage: number, isMove: boolean): Goal[] {
    const { problem, casts, isLenient } = this;
    const { script, task } = problem;
    function withThem(card: Occurrence): Occurrence[] {
      const slots = actingIn(card.operator).filter(
        (slot) => isLenient && card.cast[slot] === OPEN && card.operator.roles[slot].domain.has.has(who),
      );
      return [card, ...slots.map((slot) => ({ ...card, cast: card.cast.with(slot, who) }))];
    }
    return getOrAdd(this.parts, `${who} ${stage} ${isMove} ${isLenient} ${casts?.slice(stage)}`, () => {
      const beats: Occurrence[][] = [];
      for (const [later, { beat, place }] of task.stages.slice(stage).entries()) {
        const op = casts?.at(stage + later);
        const card = op !== undefined ? occurrenceOf(problem, op) : script.beats[beat].events.at(place);
        if (place === 0 || later === 0) beats.push([]);
        beats[beats.length - 1].push(...(card ? withThem(card) : marksIn(problem.world, script.beats[beat].until)));
      }
      return cardsAhead(problem.world, who, beats, isMove).slice(0, this.mostCards).flatMap(this.goalsOfCard);
    });
  }

  /** `mind` is the real world, before the story's `stage`. */
  *intentionOf(who: number, op: number, mind: number, stage: number): Work<Intention | undefined> {
    const { reasoner, stepper } = this;
    const { operator, stage: own } = this.problem.task.ops[op];
    const theirs = stepper.of(mind, who);
    const parts = this.partsOf(who, own < 0 ? stage : own + 1, operator?.event.move === true);
    const found =
      (parts.length > 0 ? yield* reasoner.reasonFor(who, parts, op, theirs) : undefined) ??
      (yield* reasoner.reasonFor(who, reasoner.wantsOf(who), op, theirs));
    if (found ?? !operator?.event.move) return found;
    // Where nobody is meant to be misled, people find their way to whatever they have lost sight of.
    const { isPlain } = this;
    const real = stepper.cut(mind);
    const search =
      (parts.length > 0 && (isPlain || this.isLenient) ? yield* reasoner.reasonFor(who, parts, op, real) : undefined) ??
      (isPlain ? yield* reasoner.reasonFor(who, reasoner.wantsOf(who), op, real) : undefined);
    return search && { ...search, isSearch: true };
  }

  *intentionsFor(op: number, mind: number, stage: number): Work<Intention[] | undefined> {
    const { problem, refusals } = this;
    if (isReaction(problem.task.ops[op])) return undefined;
    const isExcused = this.isLenient && !occurrenceOf(problem, op)?.inserted;
    const intentions: Intention[] = [];
    for (const who of isExcused ? [] : problem.agreeing[op]) {
      const intention = yield* this.intentionOf(who, op, mind, stage);
      if (!intention) {
        const event = occurrenceOf(problem, op);
        if (event?.inserted && !refusals.has(op)) this.unwilling.set(op, { who, event });
        return void refusals.set(op, (refusals.get(op) ?? 0) + 1);
      }
      intentions.push(intention);
    }
    refusals.set(op, -Infinity);
    this.unwilling.delete(op);
    return intentions;
  }

  /** Someone has planned it, or it changes a mind, which no estimate sees the use of. */
  favours(op: number): boolean {
    const effects = this.problem.task.ops[op].operator?.effects ?? [];
    return this.reasoner.isPlanned(op) || effects.some(({ predicate }) => predicate.believed);
  }

  *allows(op: number, state: Packed): Work<boolean> {
    const { stepper, novelty } = this;
    const ground = this.problem.task.ops[op];
    const mind = stepper.idOf(state);
    let shallow = mind;
    while (novelty && stepper.depthOf(shallow) > 1) shallow = stepper.cut(shallow);
    const fresh = ground.stage < 0 ? novelty?.in(stepper.after(shallow, ground), state[0]) : undefined;
    if (fresh?.length === 0 || !(yield* this.intentionsFor(op, mind, state[0]))) return false;
    novelty?.note(fresh ?? [], state[0]);
    return true;
  }

  /** Every reason in it has been found before, so this only looks them up. */
  *reasonOf({ who, goal, plan, mind: start, isSearch }: Intention): Work<Reason> {
    const { problem, reasoner, stepper } = this;
    const steps: Occurrence[] = [];
    let mind = start;
    for (const [place, op] of plan.entries()) {
      const others = place > 0 ? yield* reasoner.othersReasons(who, op, mind, reasoner.patience.states) : [];
      if (place > 0) steps.push(...(yield* this.explained(op, others ?? [])));
      mind = stepper.after(mind, problem.task.ops[op]);
    }
    return { who, plan: steps, part: goal.part, isSearch };
  }

  /** Nothing, for a beat's condition. */
  *explained(op: number, intentions: Intention[]): Work<Occurrence[]> {
    const event = occurrenceOf(this.problem, op);
    const reasons: Reason[] = [];
    for (const intention of intentions) reasons.push(yield* this.reasonOf(intention));
    return event ? [{ ...event, reasons }] : [];
  }
}
