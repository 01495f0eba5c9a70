/** Reads through an arc as it stands, finished or not, and notes what the board shows on it. It does no searching. */
import { describeEvent, describeFormula, describeLiteral, listOf, namesOf } from "../logic/describe";
import { could } from "../logic/evaluate";
import { conjuncts, OPEN } from "../logic/formula";
import { busyIn, invariantsOf, type Occurrence, restraintsOn, type Script, type ScriptBeat } from "../logic/script";
import type { State } from "../logic/state";
import type { World } from "../logic/world";
import { cardsOf } from "../model/arcs";
import type { Id } from "../model/ids";
import type { Arc } from "../model/project";
import { dependOnOrder, validate } from "../planner/validate";
import { type ArcProblem, scriptOf } from "./arc-script";
import { mayBeMet, whyMiscast } from "./fit";
import { FoggyState } from "./foggy-state";
import { type CausalLink, LinkFinder } from "./links";

export interface CardReview {
  sentence: string;
  /** Needs that do not hold, as statements: "the robber holds the key". Complete may be able to meet them. */
  unmet: string[];
  /** What no inserted event can mend. */
  errors: string[];
  hasOpenSlots: boolean;
  moves: string[];
  /** For an inserted card: "so that the robber holds the key for beat 3". */
  why?: string;
}

export interface BeatReview {
  before: State;
  after: State;
  /** An open slot leaves some of the state unknown. */
  isUncertain: boolean;
  /** The parts of its condition that do not hold. */
  unmet: string[];
  errors: string[];
}

export interface CardLink {
  from: Id;
  to: Id;
  text: string;
}

export interface ArcReview {
  script: Script;
  cards: Map<Id, CardReview>;
  beats: Map<Id, BeatReview>;
  links: CardLink[];
  problems: ArcProblem[];
  /** It has beats, and passes the validator. */
  isPlayable: boolean;
}

function describeLink(world: World, { to, need, literal }: CausalLink): string {
  if (!need || !(need.op === "atom" || (need.op === "not" && need.of.op === "atom")))
    return describeLiteral(world, literal);
  return describeFormula(world, need, to ? namesOf(world, to.operator, to.cast) : []);
}

/** One line for each pair of cards, and one reason for each inserted card: what the soonest beat has from it. */
function summariseLinks(world: World, arc: Arc, links: CausalLink[], cards: Map<Id, CardReview>): CardLink[] {
  const numbers = new Map(arc.beats.map((beat, row) => [beat.id, row + 1]));
  const pairs = new Map<string, { from: Id; to: Id; texts: Set<string> }>();
  const reasons = new Map<Id, { beat?: Id; texts: Set<string> }>();
  // What an event needs says more than what merely decides one of its effects.
  for (const link of [...links.filter(({ need }) => need), ...links.filter(({ need }) => !need)]) {
    const [from, to] = [link.from?.card, link.to?.card];
    if (from === undefined || link.from?.folded || from === to) continue;
    const text = describeLink(world, link);
    const reason = reasons.get(from) ?? { beat: link.beat.id, texts: new Set() };
    const onlyDecides = !link.need && link.literal.predicate.mark !== undefined && reason.texts.size > 0;
    if (reason.beat === link.beat.id && !onlyDecides) reasons.set(from, { ...reason, texts: reason.texts.add(text) });
    if (to === undefined) continue;
    const pair = pairs.get(`${from} ${to}`) ?? { from, to, texts: new Set() };
    pairs.set(`${from} ${to}`, { ...pair, texts: pair.texts.add(text) });
  }
  for (const { id, origin } of cardsOf(arc)) {
    const [review, reason] = [cards.get(id), reasons.get(id)];
    if (!review || !origin) continue;
    review.why = reason
      ? `so that ${listOf([...reason.texts].slice(0, 2))} for beat ${numbers.get(reason.beat ?? "")}`
      : "to clear the way for what follows";
  }
  return [...pairs.values()].map(({ from, to, texts }) => ({ from, to, text: listOf([...texts]) }));
}

/** Notes what is wrong with one event of a beat that starts in `state`. */
function reviewEvent(world: World, beat: ScriptBeat, event: Occurrence, state: FoggyState, review: CardReview): void {
  const { operator, cast } = event;
  const sentence = describeEvent(world, operator, cast);
  if (event.folded) review.moves.push(sentence);
  else Object.assign(review, { sentence, hasOpenSlots: cast.includes(OPEN) });
  const miscast = whyMiscast(world, event);
  if (miscast) review.errors.push(miscast);
  const names = namesOf(world, operator, cast);
  const unmet = miscast ? [] : operator.needs.filter((need) => !mayBeMet(event, need, state));
  review.unmet.push(...unmet.map((need) => describeFormula(world, need, names)));

  for (const other of beat.events.slice(0, beat.events.indexOf(event))) {
    const twice = busyIn(event).find((entity) => busyIn(other).includes(entity));
    const isSettled = (each: Occurrence): boolean =>
      !each.cast.includes(OPEN) && each.operator.needs.every((need) => !could(need, false, [...each.cast], state));
    if (twice !== undefined) review.unmet.push(`${world.entities[twice].label} is not busy elsewhere in this beat`);
    else if (state.isClear && isSettled(event) && isSettled(other) && dependOnOrder(world, other, event, state.known)) {
      review.unmet.push(`it makes no difference whether ${describeEvent(world, other.operator, other.cast)} first`);
    }
  }
}

export function reviewArc(world: World, id: Id, arc: Arc): ArcReview {
  const script = scriptOf(world, id, arc);
  const blank = (sentence: string): CardReview => ({ sentence, unmet: [], errors: [], hasOpenSlots: false, moves: [] });
  const cards = new Map(cardsOf(arc).map((card) => [card.id, blank(card.event)]));
  const beats = new Map<Id, BeatReview>();
  const finder = new LinkFinder();
  const rules = invariantsOf(world, script);
  let state = new FoggyState(world.start);

  for (const beat of script.beats) {
    const start = state;
    for (const event of beat.events) {
      const review = cards.get(event.card ?? "") ?? blank("");
      reviewEvent(world, beat, event, start, review);
      const bans = event.cast.includes(OPEN)
        ? []
        : restraintsOn(event, script).filter(
            ({ when, cost }) => cost === undefined && !could(when, false, [...event.cast], start),
          );
      review.unmet.push(...bans.map(({ label }) => `completing again, because of the rule “${label}”`));
      finder.before(beat, event, start.known);
    }
    for (const event of beat.events) {
      const before = state;
      const next = before.after(event);
      finder.happened(event, next.effects, before.known);
      state = next.state;
      const broken = rules.filter(
        ({ formula }) => could(formula, true, [], before) && !could(formula, true, [], next.state),
      );
      cards.get(event.card ?? "")?.errors.push(...broken.map(({ label }) => `This breaks the rule “${label}”.`));
    }
    const needs = beat.until ? conjuncts(beat.until) : [];
    for (const need of needs) finder.condition(beat, need, state.known);
    const unmet = needs.filter((need) => !could(need, true, [], state)).map((need) => describeFormula(world, need, []));
    const before = beats.get(beat.id ?? "")?.before ?? start.known;
    beats.set(beat.id ?? "", { before, after: state.known, isUncertain: !state.isClear, unmet, errors: [] });
  }

  const { problems } = script;
  for (const { beat, card, message } of problems)
    (card === undefined ? beats.get(beat) : cards.get(card))?.errors.push(message);
  const links = summariseLinks(world, arc, finder.links, cards);
  const isPlayable = arc.beats.length > 0 && problems.length === 0 && !validate(world, script).fault;
  return { script, cards, beats, links, problems, isPlayable };
}
