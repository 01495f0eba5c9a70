/** Finds the reasons for the events of a story that is fully cast, to show them. */
import type { Literal } from "../../logic/formula";
import type { Budget } from "../../logic/grounding/budget";
import type { GroundOp } from "../../logic/grounding/task";
import type { Reason, Script } from "../../logic/script";
import type { World } from "../../logic/world";
import { finish } from "../../structures/work";
import { scopesFor } from "../solve";
import { hasAtom } from "../stepper";
import { groundingMotives, type MotiveTask } from "./ground-motives";
import { Minds } from "./minds";
import { readingDepthOf } from "./reading-depth";
import { type Intention, Reasoner } from "./reasoner";
import { CHECKING, type Round, roundOf } from "./rounds";
import { StoryJudge } from "./story-judge";

const QUICK: Round[] = [CHECKING, { ...CHECKING, depth: 3 }, roundOf(1)];
const PATIENT: Round[] = [...QUICK, ...[2, 3, 5, 6].map(roundOf)];
const MOST_WORK = 20e6;
const WORK_FOR_LIES = 10e6;

export class ReasonFinder {
  private readonly problem: MotiveTask;
  private readonly minds: Minds;
  private readonly reasoner: Reasoner;
  private readonly judge: StoryJudge;
  private readonly margin: number;
  /** For each event: its op as one of the story's, and the same as one that could be inserted, where there is such. */
  private readonly steps: { op?: number; twin?: number }[];

  /** The script has one event a beat, and no conditions. */
  constructor(
    world: World,
    script: Script,
    private readonly budget: Budget,
  ) {
    const cast = [...scopesFor(world, script, world.start)].findLast(({ scope }) => scope.cast)?.scope.cast;
    this.margin = readingDepthOf(world, script).depth;
    const { task } = (this.problem = finish(groundingMotives(world, script, { cast }, this.margin > 0, budget, true)));
    this.minds = new Minds(this.problem, budget);
    this.reasoner = new Reasoner(this.problem, this.minds, this.margin, budget);
    this.judge = new StoryJudge(this.problem, this.reasoner);
    this.judge.isLenient = true;
    this.steps = task.stages.map(({ ops }) => {
      const op = ops.at(-1);
      const own: GroundOp | undefined = task.ops[op ?? -1];
      const twin = task.ops.findIndex(
        (each) => each.stage < 0 && each.operator === own?.operator && `${each.cast}` === `${own?.cast}`,
      );
      return { op, twin: twin < 0 ? op : twin };
    });
  }

  /** The real world just before an event. */
  private mindAt(place: number, round: Round): number {
    const { minds } = this;
    this.reasoner.patience = round;
    minds.depth = round.depth + this.margin;
    return this.steps
      .slice(0, place)
      .reduce(
        (mind, { op }) => (op === undefined ? mind : minds.after(mind, minds.task.ops[op])),
        minds.idOf(minds.start()),
      );
  }

  /** A want is preferred to a later card. Unless `isPatient`, it does not look far. */
  reasonFor(place: number, who: number, isPatient: boolean): Reason | undefined {
    const { reasoner, judge, minds, budget } = this;
    const op = this.steps[place].twin;
    const giveUpAt = budget.work + MOST_WORK;
    if (op === undefined) return undefined;
    reasoner.suggest(this.steps.slice(place).flatMap(({ twin }) => twin ?? []));
    for (const round of isPatient ? PATIENT : QUICK) {
      const mind = this.mindAt(place, round);
      const intention: Intention | undefined =
        finish(reasoner.reasonFor(who, reasoner.wantsOf(who), op, minds.of(mind, who))) ??
        finish(judge.intentionOf(who, op, mind, place + 1));
      if (intention) return finish(judge.reasonOf(intention));
      if (budget.work > giveUpAt) break;
    }
    return undefined;
  }

  /** Things that are not so, each of which would give someone a reason if they believed it. Those about the event's cast come first. */
  *liesFor(place: number, who: number): Iterable<Literal> {
    const { reasoner, minds, budget } = this;
    const op = this.steps[place].twin;
    if (op === undefined) return;
    const { atoms, ops } = minds.task;
    const real = this.mindAt(place, roundOf(1));
    const own = minds.of(real, who);
    const distance = (atom: number): number => atoms[atom].args.filter((arg) => !ops[op].cast.includes(arg)).length;
    const giveUpAt = budget.work + WORK_FOR_LIES;
    for (const atom of [...atoms.keys()].sort((a, b) => distance(a) - distance(b))) {
      const value = !hasAtom(minds.states[real], atom);
      const literal = { ...atoms[atom], value };
      if (budget.work > giveUpAt) return;
      if (
        literal.predicate === this.problem.world.tallies.predicate ||
        literal.args[0] === who ||
        hasAtom(minds.states[own], atom) === value
      )
        continue;
      if (finish(reasoner.reasonFor(who, reasoner.wantsOf(who), op, minds.supposing(own, literal)))) yield literal;
    }
  }
}
