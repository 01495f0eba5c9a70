/** Ways to give someone a reason for a deed. Each is offered only once the story has been completed with it, and the reason found. */
import { literal as asWritten } from "../../dialogue/braces";
import { beliefAbout } from "../../logic/beliefs";
import { conditionText } from "../../logic/changes";
import { compileWorld } from "../../logic/compile";
import { capitalise, describeLiteral } from "../../logic/describe";
import { outcomeOf } from "../../logic/evaluate";
import type { Literal } from "../../logic/formula";
import { Budget, type Limits, withinBudget } from "../../logic/grounding/budget";
import { writtenFor } from "../../logic/wants";
import type { Entity, World } from "../../logic/world";
import { changedArc } from "../../model/arc-copy";
import { authoredPart, findCard, freshIds } from "../../model/arcs";
import { addCard, type Board, castRole } from "../../model/card-edits";
import type { Id } from "../../model/ids";
import type { Arc, Project } from "../../model/project";
import { doerIn } from "../../model/roles";
import { addRow, type RowChange } from "../../model/tables";
import { Completer } from "../completion/completer";
import { roleLabel } from "../fit";
import { type Fix, withFix } from "../fix";
import { flowOf } from "../flow";
import { doersOf, finderFor, reasonsOn, sentenceFor } from "./reasons";
import { type RouteStep, routesOver, stepsOn } from "./route-steps";

/** How many candidates of one sort are tried, and with how much work each. */
const TRIES = 4;
const WORK_A_TRY = 5e6;

type MotiveFix = Extract<Fix, { type: "want" | "threat" | "bribe" | "lie" }>;

function completed(world: World, id: Id, arc: Arc, budget: Budget): Arc | undefined {
  if (world.problems.some(({ severity }) => severity === "error") || flowOf(world, id, arc).problems.length > 0)
    return undefined;
  const outcome = new Completer(world, id, budget, { work: WORK_A_TRY }).run(arc);
  return outcome.type === "complete" ? outcome.arc : undefined;
}

class ReasonGiver {
  readonly fixes: Fix[] = [];
  private readonly step: RouteStep;

  /** The deed is at a `place` on a route of `arc`, which may have been completed to show it. */
  constructor(
    private readonly project: Project,
    private readonly world: World,
    private readonly id: Id,
    private readonly arc: Arc,
    private readonly steps: RouteStep[],
    private readonly place: number,
    private readonly who: Entity,
    private readonly budget: Budget,
  ) {
    this.step = steps[place];
  }

  private works(fix: Fix, doer: Id): boolean {
    const { id, step } = this;
    const project = withFix(this.project, id, fix);
    const world = compileWorld(project);
    const story = completed(world, id, project.arcs[id], this.budget);
    if (!story || step.event.inserted) return story !== undefined;
    const [found] = reasonsOn(world, id, story, [step.event.card ?? ""]);
    return (
      !world.wants.has(world.entityById.get(doer)?.index ?? -1) ||
      Boolean(found?.reasons.find(({ who }) => who === doer)?.because)
    );
  }

  private offerFirst(candidates: Iterable<Fix>): void {
    let tries = 0;
    for (const fix of candidates) {
      if (this.works(fix, this.who.id)) return void this.fixes.push(fix);
      if (++tries === TRIES) return;
    }
  }

  private edited(edit: (board: Board) => unknown): Arc {
    const { arc, world } = this;
    const [changed] = changedArc(arc, (copy) =>
      edit({ arc: copy, events: world.source.events, newId: freshIds(arc, "card") }),
    );
    return authoredPart(changed);
  }

  /** Before the deed, or where the planner will put that, before whatever else it puts there. */
  private withDraft(text: string, effect: string): Arc {
    const row = this.arc.beats.findIndex(({ id }) => id === this.step.beat);
    return this.edited((board) =>
      addCard(board, { cast: {}, text: asWritten(capitalise(text)), effects: [effect] }, { row }),
    );
  }

  /** Whoever acts next, or else last. */
  private get instigator(): string {
    const { steps, place, world, who } = this;
    const doers = [...steps.slice(place + 1), ...steps.slice(0, place).reverse()].map(
      ({ event }) => world.entities[event.cast[doerIn(event.operator.roles)]],
    );
    return doers.find((doer?: Entity) => doer?.character && doer !== who)?.label ?? "someone";
  }

  /** What the deed brings about: what it makes so, before what it ends. */
  private get aims(): Literal[] {
    const { event, before } = this.step;
    return outcomeOf(event.operator.effects, [...event.cast], before)
      .filter(
        ({ predicate, args, value }) =>
          predicate !== this.world.tallies.predicate &&
          (predicate.believed ?? before.state.valueAt(predicate, args) !== value),
      )
      .sort((a, b) => Number(a.value === false) - Number(b.value === false))
      .slice(0, TRIES / 2);
  }

  /** Their wants with one more, which has `rank` above it. */
  private wanting(text: string, rank: number): RowChange {
    const { id } = this.who;
    const object = this.project.objects[id];
    const all = writtenFor(this.world, this.who, "goals").map((want) => want.text);
    const inherited = all.length - (object.goals?.length ?? 0);
    return {
      table: "objects",
      id,
      row: { ...object, goals: all.toSpliced(rank, 0, text).slice(Math.max(0, Math.min(rank, inherited))) },
    };
  }

  want(): void {
    const { world, who } = this;
    const last = world.wants.get(who.index)?.length ?? 0;
    this.offerFirst(
      [last, 0].flatMap((rank) =>
        this.aims.map((aim): MotiveFix => ({
          type: "want",
          label: `Have ${who.label} want${rank < last ? ", above all," : ""} that ${describeLiteral(world, aim)}`,
          rows: [this.wanting(conditionText(world, aim), rank)],
        })),
      ),
    );
  }

  /** A threat outweighs every want. A bribe does not outweigh the strongest. */
  press(type: "threat" | "bribe"): void {
    const { world, who, project, instigator } = this;
    const [done, does] = type === "threat" ? ["threatened", "threatens"] : ["bribed", "bribes"];
    const fact = { sentence: `${who.label.replace(/[{}]/g, "")} has been ${done}` };
    const { id } = addRow(project, "facts", `${who.id} ${done}`, fact);
    const text = `${instigator} ${does} ${who.label}`;
    const ranks = type === "threat" ? [0] : new Set([world.wants.get(who.index)?.length ?? 0, 1]);
    this.offerFirst(
      [...ranks].flatMap((rank) =>
        this.aims.map((aim): MotiveFix => ({
          type,
          label: `Add “${capitalise(text)}”, so that ${describeLiteral(world, aim)}`,
          arc: this.withDraft(text, id),
          rows: [{ table: "facts", id, row: fact }, this.wanting(`if ${id} then ${conditionText(world, aim)}`, rank)],
        })),
      ),
    );
  }

  private *lies(): Iterable<MotiveFix> {
    const { world, who, id, steps, place } = this;
    for (const lie of finderFor(world, id, steps, this.budget).liesFor(place, who.index)) {
      const text = `${this.instigator} tells ${who.label} that ${describeLiteral(world, lie)}`;
      const effect = conditionText(world, {
        ...lie,
        predicate: beliefAbout(lie.predicate, world),
        args: [who.index, ...lie.args],
      });
      yield { type: "lie", label: `Add a lie: “${capitalise(text)}”`, arc: this.withDraft(text, effect), rows: [] };
    }
  }

  lie(): void {
    this.offerFirst(this.lies());
  }

  /** Complete gives an open part to someone who has a reason, if it can. */
  recast(): void {
    const { world, id, who, budget } = this;
    const { card = "", operator, cast, inserted } = this.step.event;
    const role = operator.roles[cast.indexOf(who.index)];
    const story = inserted
      ? undefined
      : completed(
          world,
          id,
          this.edited((board) => castRole(board, card, role.id, undefined)),
          budget,
        );
    const other = world.entityById.get(findCard(story ?? this.arc, card)?.card.chosen?.[role.id] ?? "");
    if (!other || other === who) return;
    const arc = this.edited((board) => castRole(board, card, role.id, other.id));
    const fix: Fix = {
      type: "recast",
      label: `Make ${other.label} the ${roleLabel(role).toLowerCase()} in “${sentenceFor(world, this.step.event)}”`,
      arc,
    };
    if (this.works(fix, other.id)) this.fixes.push(fix);
  }
}

/** The first step that someone has no reason for, in a story in which they need none. */
function firstUnwanted(
  world: World,
  id: Id,
  arc: Arc,
  who: number,
  budget: Budget,
): { arc: Arc; steps: RouteStep[]; place: number } | undefined {
  const wants = new Map([...world.wants].filter(([other]) => other !== who));
  const story = completed({ ...world, wants }, id, authoredPart(arc), budget);
  const cards = new Set(story?.beats.flatMap((beat) => beat.cards.map((card) => card.id)));
  for (const steps of story ? routesOver(world, id, story, cards) : []) {
    const finder = finderFor(world, id, steps, budget);
    const isUnwanted = ({ event }: RouteStep, place: number): boolean =>
      event.inserted && doersOf(world, event).includes(who) && !finder.reasonFor(place, who, false);
    // A walk has a reason once what it leads up to has.
    const place = [
      steps.findIndex((step, at) => !step.event.operator.event.move && isUnwanted(step, at)),
      steps.findIndex(isUnwanted),
    ].find((at) => at >= 0);
    if (story && place !== undefined) return { arc: story, steps, place };
  }
  return undefined;
}

/** For one of the author's cards, or without one, for what a story needs of someone who is unwilling. If a limit is reached, those found so far. */
export function waysToMotivate(project: Project, world: World, id: Id, who: Id, card?: Id, limits: Limits = {}): Fix[] {
  const budget = new Budget(limits);
  const arc = project.arcs[id];
  const entity = world.entityById.get(who);
  let giver: ReasonGiver | undefined;
  function findAll(): void {
    const steps =
      card === undefined ? [] : stepsOn(world, id, arc, { through: arc.beats[findCard(arc, card)?.row ?? 0].id });
    const place = steps.findIndex(({ event }) => event.card === card && !event.folded);
    const found =
      entity && (card === undefined ? firstUnwanted(world, id, arc, entity.index, budget) : { arc, steps, place });
    if (!entity || !found || found.place < 0) return;
    giver = new ReasonGiver(project, world, id, found.arc, found.steps, found.place, entity, budget);
    giver.want();
    giver.press("threat");
    giver.press("bribe");
    giver.lie();
    giver.recast();
  }
  withinBudget(findAll, () => undefined);
  return giver?.fixes ?? [];
}
