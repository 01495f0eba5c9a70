/** Ways out of an impossible story. Each is offered only after the planner has found a story with it made. */
import { factsToStartWith } from "../editing/starting-facts";
import { compileWorld } from "../logic/compile";
import { describeEvent, describeLiteral, listOf } from "../logic/describe";
import { type Env, type Formula, freeSlots, type Literal, OPEN, valuesOf } from "../logic/formula";
import { Budget, type Limits, withinBudget } from "../logic/grounding/budget";
import { eventsIn, type Occurrence } from "../logic/script";
import { withCompanions } from "../logic/start";
import type { World } from "../logic/world";
import { authoredPart, branches, findCard, freshIds } from "../model/arcs";
import { adopted } from "../model/authored-work";
import { type Board, castRole, moveCards, removeBeat, removeCards } from "../model/card-edits";
import { type Id, lookup } from "../model/ids";
import type { Arc, Card } from "../model/project";
import type { SolveOptions } from "../planner/solve";
import { scriptOf } from "./arc-script";
import { branchFixes } from "./branch-fixes";
import { Completer } from "./completion/completer";
import { unfolded } from "./completion/insertions";
import { playersPartsIn } from "./conflict";
import type { Explanation } from "./explain";
import { roleLabel, someCast } from "./fit";
import type { Fix } from "./fix";
import { flowOf, worldFrom } from "./flow";
import { reviewArc } from "./review";

/** Ends the label of a fix that reaches beyond the arc that is being mended. */
const FOR_EVERY_ARC = ". This changes the world, for every arc.";

const MOST_OF_A_SORT = 2;
const MOST_BRANCH_FIXES = 3;
const MOST_TRIES_OF_A_SORT = 12;

/** The stored facts that a formula reads, each with the value that would help it. */
function literalsIn(formula: Formula, value: boolean, env: Env): Literal[] {
  if (formula.op === "atom") {
    const { predicate } = formula;
    const args = valuesOf(formula.args, env);
    return predicate.definition ? literalsIn(predicate.definition, value, args) : [{ predicate, args, value }];
  }
  if (formula.op === "route")
    return formula.ways.flat().flatMap((way) => literalsIn(way.passable, value, valuesOf([formula.who], env)));
  if (formula.op === "not") return literalsIn(formula.of, !value, env);
  if ("parts" in formula) return formula.parts.flatMap((part) => literalsIn(part, value, env));
  if (!("of" in formula)) return [];
  return formula.domain.members
    .slice(0, 30)
    .flatMap((member) => literalsIn(formula.of, value, Object.assign([...env], { [formula.slot]: member })));
}

class FixFinder {
  readonly fixes: Fix[] = [];
  private readonly authored: Arc;
  private readonly events: Map<Id | undefined, Occurrence>;
  private readonly idle: Id[];

  constructor(
    private readonly world: World,
    private readonly id: Id,
    private readonly board: Arc,
    private readonly why: Explanation,
    private readonly budget: Budget,
  ) {
    this.authored = authoredPart(board);
    this.idle = this.idleIn(world, this.authored);
    this.events = new Map(
      scriptOf(world, id, this.authored).beats.flatMap(({ events }) => events.map((event) => [event.card, event])),
    );
  }

  /** Some completion of the arc, or undefined if none was found. */
  private check(arc: Arc, options: SolveOptions = {}, world = this.world): Arc | undefined {
    const own = authoredPart(arc);
    if (flowOf(world, this.id, own).problems.length > 0) return undefined;
    const outcome = new Completer(world, this.id, this.budget, {
      ...options,
      isProbe: true,
      isQuick: true,
      work: 5e6,
    }).run(own);
    if (outcome.type !== "complete") return undefined;
    return this.idleIn(world, outcome.arc).every((card) => this.idle.includes(card)) ? outcome.arc : undefined;
  }

  /** The cards that no route plays. A fix that adds to those only hides the trouble. */
  private idleIn(world: World, arc: Arc): Id[] {
    if (!branches(arc)) return [];
    return [...reviewArc(world, this.id, arc).cards].flatMap(([card, { isIdle }]) => (isIdle ? card : []));
  }

  private edited(edit: (board: Board) => unknown): Arc {
    const arc: Arc = JSON.parse(JSON.stringify(this.board));
    edit({ arc, events: this.world.source.events, newId: freshIds(arc, "card") });
    return arc;
  }

  private quote(card: Id): string {
    const event = this.events.get(card);
    return `“${event ? describeEvent(this.world, event.operator, event.cast) : card}”`;
  }

  /** Keeps the first few candidates that work. */
  private offer<T>(candidates: T[], fixFor: (candidate: T) => Fix | undefined, count = MOST_OF_A_SORT): void {
    const most = this.fixes.length + count;
    for (const candidate of candidates.slice(0, MOST_TRIES_OF_A_SORT)) {
      const fix = this.fixes.length < most ? fixFor(candidate) : undefined;
      if (fix) this.fixes.push(fix);
    }
  }

  private offerEdits(type: "reorder" | "remove", edits: [label: string, edit: (board: Board) => unknown][]): void {
    const seen = new Set<string>();
    this.offer(edits, ([label, edit]) => {
      const arc = this.edited(edit);
      const shape = JSON.stringify(
        authoredPart(arc).beats.map(({ cards, until }) => until ?? cards.map((card) => card.id)),
      );
      const isNew = !seen.has(shape) && authoredPart(arc).beats.length > 0;
      seen.add(shape);
      return isNew && this.check(arc) ? { type, label, arc } : undefined;
    });
  }

  /** The planner leaves the player alone, so the author's own cards have to give them their part. */
  involvePlayer(): void {
    const { world } = this;
    const found = this.why.needsPlayer ? this.check(this.board, { castsPlayer: true }) : undefined;
    if (!found) return;
    const story = unfolded(found);
    const parts = playersPartsIn(world, eventsIn(scriptOf(world, this.id, story).beats));
    const player = world.entities[world.player ?? 0].id;
    const own = (card: Card): Card => {
      if (!parts.some((part) => part.card === card.id)) return card;
      return {
        ...adopted(card),
        cast: {
          ...card.cast,
          ...Object.fromEntries(Object.entries(card.chosen ?? {}).filter(([, id]) => id === player)),
        },
      };
    };
    const arc = authoredPart({ ...story, beats: story.beats.map((beat) => ({ ...beat, cards: beat.cards.map(own) })) });
    const told = listOf(parts.map(({ operator, cast }) => `“${describeEvent(world, operator, cast)}”`));
    if (this.check(arc)) this.fixes.push({ type: "add", label: `Give the player their part: ${told}`, arc });
  }

  reorder(): void {
    const { board, why } = this;
    const stuckRow = board.beats.findIndex((beat) => beat.id === why.beat);
    const move = (card: Id, row: number, where: string): [string, (board: Board) => unknown] => [
      `Move ${this.quote(card)} to ${where}`,
      (each) => moveCards(each, [card], { row }),
    ];
    const causeRows = why.causes.map((card) => findCard(board, card)?.row ?? 0);
    this.offerEdits("reorder", [
      ...why.cards.flatMap((card) => causeRows.map((row) => move(card, row, `before beat ${row + 1}`))),
      ...why.causes.map((card) => move(card, stuckRow + 1, `after beat ${stuckRow + 1}`)),
      ...(why.cards.length > 1 ? why.cards.map((card) => move(card, stuckRow + 1, "a beat of its own")) : []),
      ...(why.cards.length === 1 && stuckRow < board.beats.length - 1
        ? [move(why.cards[0], board.beats.length, "the end")]
        : []),
    ]);
  }

  /** Opens one slot, and sees whom the planner puts there. */
  recast(): void {
    const slots = [...this.why.cards, ...this.why.causes].flatMap((card) => {
      const event = this.events.get(card);
      return event?.operator.roles.flatMap((role, slot) => (event.cast[slot] === OPEN ? [] : [{ card, role }])) ?? [];
    });
    this.offer(slots, ({ card, role }) => {
      const story = this.check(this.edited((board) => castRole(board, card, role.id, undefined)));
      const entity = story && this.world.entityById.get(lookup(findCard(story, card)?.card.chosen, role.id) ?? "");
      const arc = entity && this.edited((board) => castRole(board, card, role.id, entity.id));
      const hasMoved = arc && findCard(arc, card)?.row !== findCard(this.board, card)?.row;
      const label = `Make ${entity?.label} the ${roleLabel(role).toLowerCase()} in ${this.quote(card)}`;
      return arc && !hasMoved && this.check(arc) ? { type: "recast", label, arc } : undefined;
    });
  }

  changeStart(): void {
    const { world, why, authored } = this;
    const stuck = scriptOf(world, this.id, authored).beats.find((beat) => beat.id === why.beat);
    const barred = world.ways.flat().filter(({ doorway }) => why.doorways?.includes(doorway));
    const walkers = world.entities.filter(({ character }) => character).slice(0, MOST_TRIES_OF_A_SORT);
    const literals = [
      ...barred.flatMap(({ passable }) => walkers.flatMap(({ index }) => literalsIn(passable, true, [index]))),
      ...(stuck?.until && why.cards.length === 0 ? literalsIn(stuck.until, true, []) : []),
    ];
    for (const { operator, cast } of why.cards.flatMap((card) => this.events.get(card) ?? [])) {
      for (const need of new Set([...operator.needs.filter((_, i) => why.needs.includes(i)), ...operator.needs])) {
        someCast(operator, cast, freeSlots(need), (env) => literals.push(...literalsIn(need, true, env)) > 5000);
      }
    }
    const isWorthTrying = ({ predicate, args, value }: Literal): boolean =>
      predicate !== world.builtIn.location &&
      world.start.has(predicate, args) !== value &&
      args.every((arg, i) => predicate.domains[i].has.has(arg));
    const byWords = new Map(
      literals.filter(isWorthTrying).map((literal) => [describeLiteral(world, literal), literal]),
    );
    this.offer([...byWords], ([words, literal]) => {
      const works = this.check(authored, {}, worldFrom(world, world.start.copy().apply(withCompanions(literal))));
      return (
        works && {
          type: "start",
          label: `Change the start, so that ${words}${FOR_EVERY_ARC}`,
          facts: factsToStartWith(world, world.start, literal),
        }
      );
    });
  }

  dropRules(): void {
    const { rules } = this.why;
    const isShared = rules.some((rule) => this.world.source.rules[rule].arc !== this.id);
    const reach = isShared ? FOR_EVERY_ARC : "";
    const label = `Delete the rule${rules.length > 1 ? "s" : ""} ${listOf(rules.map((rule) => `“${this.world.source.rules[rule].label}”`))}${reach}`;
    const { source } = this.world;
    const left = Object.fromEntries(Object.entries(source.rules).filter(([id]) => !rules.includes(id)));
    if (rules.length > 0 && this.check(this.authored, {}, compileWorld({ ...source, rules: left })))
      this.fixes.push({ type: "rules", label, rules });
  }

  rebranch(): void {
    const { world, id, board, why } = this;
    this.offer(
      branchFixes(world, id, board, why),
      (fix) => (this.check(fix.arc) ? { type: "branch", ...fix } : undefined),
      MOST_BRANCH_FIXES,
    );
  }

  remove(): void {
    const { causes, cards, beat } = this.why;
    this.offerEdits("remove", [
      ...[...causes, ...cards].map((card): [string, (board: Board) => unknown] => [
        `Remove ${this.quote(card)}`,
        (board) => removeCards(board, [card]),
      ]),
      ...(cards.length === 0 && beat && this.board.beats.some(({ id, until }) => id === beat && until !== undefined)
        ? [["Remove the condition", (board: Board) => removeBeat(board, beat)] satisfies [string, unknown]]
        : []),
    ]);
  }
}

/** The gentlest first. If a limit is reached, those found so far. */
export function fixesFor(world: World, id: Id, arc: Arc, why: Explanation, limits: Limits = {}): Fix[] {
  const finder = new FixFinder(world, id, arc, why, new Budget(limits));
  function findAll(): void {
    finder.involvePlayer();
    finder.rebranch();
    finder.reorder();
    finder.recast();
    finder.changeStart();
    finder.dropRules();
    finder.remove();
  }
  withinBudget(findAll, () => undefined);
  return finder.fixes;
}
