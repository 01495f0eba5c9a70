/** What the analysis finds, in the author's words, card by card and beat by beat. It does no searching. */
import {
  capitalise,
  describeEvent,
  describeFormula,
  describeLiteral,
  listOf,
  namesOf,
  withVerb,
} from "../logic/describe";
import { OPEN } from "../logic/formula";
import type { World } from "../logic/world";
import { cardsOf } from "../model/arcs";
import type { Id } from "../model/ids";
import type { Arc } from "../model/project";
import { Analysis, isPlayable, type Reach, reachOf } from "./analysis";
import type { ArcProblem } from "./arc-script";
import { blameFor, byWayOf } from "./blame";
import { TOO_INTRICATE } from "./complete";
import { describeImpasse } from "./dead-ends";
import { whyMiscast } from "./fit";
import { flowOf } from "./flow";
import { failingAt } from "./graph/backward";
import { type Options, withinLimit } from "./graph/explore";
import type { Finding } from "./graph/passing";
import { type CausalLink, LinkFinder } from "./links";
import { remarksOnReach, type WayWarning } from "./reach";

export interface Notes {
  /** Needs that do not hold, as statements: "the robber holds the key". Complete may be able to meet them. */
  unmet: string[];
  /** What no inserted event can mend. */
  errors: string[];
  /** What is never played, or may not be meant. */
  warnings: string[];
}

export interface CardReview extends Notes {
  sentence: string;
  hasOpenSlots: boolean;
  moves: string[];
  /** For an inserted card: "so that the robber holds the key for beat 3". */
  why?: string;
  /** No route plays it. */
  isIdle?: boolean;
}

export interface BeatReview extends Notes {
  reach: Reach;
  /** The warnings about its ways on, which are not among its own. */
  ofWays: WayWarning[];
}

export interface CardLink {
  /** Absent where it comes from the start. */
  from?: Id;
  to: Id;
  text: string;
}

export interface ArcReview {
  cards: Map<Id, CardReview>;
  beats: Map<Id, BeatReview>;
  links: CardLink[];
  problems: ArcProblem[];
  /** It has beats, and no route of it fails. */
  isPlayable: boolean;
  /** A patient review may have more warnings. */
  isPartial: boolean;
}

export const blank = (sentence: string): CardReview => ({
  sentence,
  unmet: [],
  errors: [],
  warnings: [],
  hasOpenSlots: false,
  moves: [],
});

export const UNDECIDED = `Undecided: from here on, ${TOO_INTRICATE}.`;

const REACH_UNDECIDED =
  "From here on, it is undecided which beats and options can be reached. Dead ends are still found.";

/** Finding a route takes as long as the arc is, so only this many faults are told with theirs. */
const MOST_ROUTES = 20;

function describeLink(world: World, { to, need, literal }: CausalLink): string {
  if (!need || !(need.op === "atom" || need.op === "compare" || (need.op === "not" && need.of.op === "atom")))
    return describeLiteral(world, literal);
  return describeFormula(world, need, to ? namesOf(world, to.operator, to.cast) : []);
}

/** One line for each pair of cards, and one reason for each inserted card: what the soonest beat has from it. */
function summariseLinks(world: World, arc: Arc, links: CausalLink[], cards: Map<Id, CardReview>): CardLink[] {
  const numbers = new Map(arc.beats.map((beat, row) => [beat.id, row + 1]));
  const pairs = new Map<string, { from?: Id; to: Id; texts: Set<string> }>();
  const reasons = new Map<Id, { beat?: Id; texts: Set<string> }>();
  // What an event needs says more than what merely decides one of its effects.
  for (const link of [...links.filter(({ need }) => need), ...links.filter(({ need }) => !need)]) {
    const from = link.from?.card;
    const to = link.to?.card;
    const isShown = link.from ? from !== undefined && !link.from.folded && from !== to : link.need && !link.to?.folded;
    if (!isShown) continue;
    const text = describeLink(world, link);
    if (link.from?.inserted && from !== undefined) {
      const reason = reasons.get(from) ?? { beat: link.beat.id, texts: new Set() };
      const onlyDecides = !link.need && link.literal.predicate.range !== undefined && reason.texts.size > 0;
      if (reason.beat === link.beat.id && !onlyDecides) reason.texts.add(text);
      reasons.set(from, reason);
    }
    if (to === undefined) continue;
    const key = `${from} ${to}`;
    if (!pairs.get(key)?.texts.add(text)) pairs.set(key, { from, to, texts: new Set([text]) });
  }
  for (const { id, origin, event = "" } of cardsOf(arc)) {
    const review = cards.get(id);
    const reason = reasons.get(id);
    if (!review || !origin) continue;
    review.why = reason
      ? `so that ${listOf([...reason.texts].slice(0, 2))} for beat ${numbers.get(reason.beat ?? "")}`
      : world.operators.get(event)?.effects.some(({ predicate }) => predicate.believed)
        ? "to change someone's mind"
        : "to clear the way for what follows";
  }
  return [...pairs.values()].map(({ from, to, texts }) => ({ from, to, text: listOf([...texts]) }));
}

class Reviewer {
  readonly cards = new Map<Id, CardReview>();
  readonly beats = new Map<Id, BeatReview>();
  private routes = 0;

  /** The two are the same, unless the exact one gave up. */
  constructor(
    private readonly exact: Analysis,
    private readonly analysis: Analysis,
  ) {}

  /** Nothing where every route has the fault. */
  private onWhichRoutes(finding: Finding): string {
    const { analysis } = this;
    const { world, flow, space, passings } = analysis;
    const { row, states, fault } = finding;
    const { arrived, played = arrived } = passings[row] ?? {};
    if (states === played || !space.without(played, failingAt(analysis, finding))) return "";
    const route = this.routes++ < MOST_ROUTES ? analysis.routeTo(row, states) : undefined;
    return ` (${(route && byWayOf(world, flow, route, blameFor(flow, route, [fault]))) || "on some routes"})`;
  }

  /** Which sort of note a fault is, and its words. */
  private noteOn({ row, states, fault }: Finding): [keyof Notes, string] | undefined {
    const { world, flow } = this.analysis;
    switch (fault.type) {
      case "open":
        return undefined;
      case "misfit":
      case "repeated":
        return ["errors", whyMiscast(world, fault.event) ?? ""];
      case "need":
        return ["unmet", describeFormula(world, fault.need, namesOf(world, fault.event.operator, fault.event.cast))];
      case "until":
        return fault.need && ["unmet", describeFormula(world, fault.need, [])];
      case "busy":
        return ["unmet", withVerb(world, world.entities[fault.entity].label, "is not busy elsewhere in this beat")];
      case "order":
        return [
          "unmet",
          `it makes no difference whether ${describeEvent(world, fault.other.operator, fault.other.cast)} first`,
        ];
      case "rule":
        return ["unmet", `completing again, because of the rule “${fault.label}”`];
      case "breach":
        return [
          "errors",
          fault.event
            ? `This breaks the rule “${fault.label}”.`
            : `The rule “${fault.label}” is broken before the story begins.`,
        ];
      case "closed":
        return ["unmet", "one of its ways to be open"];
      case "endless": {
        // While there are gaps, it is not known what the loop will do.
        if (this.analysis.faults[0].fault.type !== "endless") return undefined;
        return ["errors", `${capitalise(describeImpasse(world, flow, this.analysis.routeTo(row, states), fault))}.`];
      }
    }
  }

  private note(finding: Finding): void {
    const { fault, row } = finding;
    const [sort, text] = this.noteOn(finding) ?? [];
    const card = "event" in fault ? this.cards.get(fault.event?.card ?? "") : undefined;
    const notes = card ?? this.beats.get(this.analysis.flow.stops[row].beat.id);
    if (!sort || !text || notes?.[sort].some((known) => known === text || known.startsWith(`${text} (`))) return;
    const where = withinLimit(() => this.onWhichRoutes(finding)) ?? "";
    notes?.[sort].push(sort === "unmet" ? text + where : `${text.slice(0, -1)}${where}.`);
  }

  review(isChangedElsewhere: (fact: Id) => boolean, isPartial: boolean): void {
    const { exact, analysis, cards, beats } = this;
    const { world, flow, passings, undecided } = exact;
    for (const [row, { beat, steps }] of flow.stops.entries()) {
      const passing = passings[row];
      const reach = reachOf(exact, row, passing?.arrived);
      const isDoubted = analysis.doubts.has(row) && !analysis.undecided.has(row - 1);
      const isLeft = !isPartial && undecided.has(row) && !undecided.has(row - 1) && analysis.doubts.size === 0;
      const { own = [], ofWays = [] } = withinLimit(() => remarksOnReach(exact, row, isChangedElsewhere)) ?? {};
      beats.set(beat.id, {
        unmet: [],
        errors: [],
        warnings: isDoubted || isLeft ? [isDoubted ? UNDECIDED : REACH_UNDECIDED, ...own] : own,
        reach,
        ofWays,
      });
      const isIdle = !passing?.played && !undecided.has(row);
      for (const { id, event = "" } of beat.cards) cards.set(id, isIdle ? { ...blank(event), isIdle } : blank(event));
      for (const { events } of steps)
        for (const { operator, cast, card = "", folded } of events) {
          const sentence = describeEvent(world, operator, cast);
          const review = cards.get(card);
          if (folded) review?.moves.push(sentence);
          else if (review) {
            review.sentence = sentence;
            review.hasOpenSlots = cast.includes(OPEN);
          }
        }
    }
    for (const finding of analysis.faults) this.note(finding);
    for (const { beat, card, message } of flow.problems)
      (card === undefined ? beats.get(beat) : cards.get(card))?.errors.push(message);
  }
}

/** The work on one beat or loop beyond which a quick review leaves the exact analysis for later. */
const AT_A_GLANCE = 40_000;

/**
 * A way that the arc never opens is remarked on, unless it waits for a fact that is changed elsewhere. Unless `isPatient`,
 * it finds every fault of an intricate arc, but not all that no route reaches.
 */
export function reviewArc(
  world: World,
  id: Id,
  arc: Arc,
  isChangedElsewhere: (fact: Id) => boolean = () => false,
  isPatient = false,
): ArcReview {
  const flow = flowOf(world, id, arc);
  let finder = new LinkFinder();
  const watch: Options["watch"] = (row, space) => finder.watch(row, space);
  const exact = new Analysis(world, flow, { watch, partWork: isPatient ? undefined : AT_A_GLANCE });
  const isLeft = exact.undecided.size > 0;
  if (isLeft) finder = new LinkFinder();
  const checked = isLeft ? new Analysis(world, flow, { watch, concern: "faults" }) : exact;
  const isPartial = isLeft && !isPatient;
  if (isPartial && checked.doubts.size > 0) return reviewArc(world, id, arc, isChangedElsewhere, true);
  const reviewer = new Reviewer(exact, checked);
  reviewer.review(isChangedElsewhere, isPartial);
  const { cards, beats } = reviewer;
  const links = summariseLinks(world, arc, finder.linksIn(checked), cards);
  return { cards, beats, links, problems: flow.problems, isPlayable: isPlayable(checked), isPartial };
}
