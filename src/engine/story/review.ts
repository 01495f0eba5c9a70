/** What the board shows on an arc as it stands, over all its routes. */
import { describeFormula, describeLiteral, listOf, namesOf } from "../logic/describe";
import type { World } from "../logic/world";
import { cardsOf } from "../model/arcs";
import type { Id } from "../model/ids";
import type { Arc } from "../model/project";
import type { Belief, Beliefs } from "./beliefs";
import { type Flow, isPlayed } from "./flow";
import type { CausalLink } from "./links";
import { type Playability, playabilityOf } from "./playable";
import { type BeatReview, blank, type CardReview, readAlong, type Reading } from "./reading";
import { beliefAt, byWayOf, routeThrough, routeTo, scriptAlong } from "./routes";

export interface CardLink {
  from: Id;
  to: Id;
  text: string;
}

export interface ArcReview extends Omit<Playability, "routes"> {
  cards: Map<Id, CardReview>;
  beats: Map<Id, BeatReview>;
  links: CardLink[];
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
    const from = link.from?.card;
    const to = link.to?.card;
    if (from === undefined || link.from?.folded || from === to) continue;
    const text = describeLink(world, link);
    const reason = reasons.get(from) ?? { beat: link.beat.id, texts: new Set() };
    const onlyDecides = !link.need && link.literal.predicate.range !== undefined && reason.texts.size > 0;
    if (reason.beat === link.beat.id && !onlyDecides) reasons.set(from, { ...reason, texts: reason.texts.add(text) });
    if (to === undefined) continue;
    const pair = pairs.get(`${from} ${to}`) ?? { from, to, texts: new Set() };
    pairs.set(`${from} ${to}`, { ...pair, texts: pair.texts.add(text) });
  }
  for (const { id, origin } of cardsOf(arc)) {
    const review = cards.get(id);
    const reason = reasons.get(id);
    if (!review || !origin) continue;
    review.why = reason
      ? `so that ${listOf([...reason.texts].slice(0, 2))} for beat ${numbers.get(reason.beat ?? "")}`
      : "to clear the way for what follows";
  }
  return [...pairs.values()].map(({ from, to, texts }) => ({ from, to, text: listOf([...texts]) }));
}

/** The board has to keep up with a drag, so it follows fewer routes than the analysis does. */
const MOST_FAULTY_ROUTES = 12;

/** Routes that between them play every beat, and then those that fail. */
function routesToRead(world: World, flow: Flow, beliefs: Beliefs): Belief[][] {
  const routes: Belief[][] = [];
  const played = new Set<number>();
  for (const [row, { beat }] of flow.stops.entries()) {
    const belief = played.has(row) ? undefined : beliefAt(flow, beliefs, beat.id);
    if (belief?.row !== row) continue;
    const route = routeThrough(world, flow, belief);
    for (const each of route) if (isPlayed(flow.stops[each.row], each.state)) played.add(each.row);
    routes.push(route);
  }
  return [...routes, ...beliefs.faults.slice(0, MOST_FAULTY_ROUTES).map(routeTo)];
}

/** Joins what several routes say of one card or beat. A need that only some leave unmet is told with the first of them. */
function merged<T extends CardReview | BeatReview>(readings: { review: T; way: string }[]): T {
  const unmet = new Map<string, string>();
  for (const { review, way } of readings)
    for (const need of review.unmet.filter((each) => !unmet.has(each)))
      unmet.set(need, !way || readings.every((other) => other.review.unmet.includes(need)) ? need : `${need} (${way})`);
  const errors = [...new Set(readings.flatMap(({ review }) => review.errors))];
  return { ...readings[0].review, unmet: [...unmet.values()], errors };
}

function readBranches(world: World, flow: Flow, beliefs: Beliefs): Reading {
  const readings = routesToRead(world, flow, beliefs).map((route) => ({
    route,
    ...readAlong(world, scriptAlong(world, flow, route)),
  }));
  const cards = new Map<Id, CardReview>();
  const beats = new Map<Id, BeatReview>();
  for (const [row, { beat, steps }] of flow.stops.entries()) {
    const passing = readings.flatMap(({ route, ...reading }) => {
      const visit = route.findLastIndex((belief) => belief.row === row);
      return visit < 0 ? [] : { ...reading, way: byWayOf(world, flow, route.slice(0, visit + 1)) };
    });
    // A beat that no route plays is read by itself, for its wording alone.
    const alone = (): Reading => readAlong(world, { beats: steps });
    for (const { id } of beat.cards) {
      const found = passing.flatMap(({ cards: of, way }) =>
        of.has(id) ? { review: of.get(id) ?? blank(""), way } : [],
      );
      const review = found.length > 0 ? merged(found) : alone().cards.get(id);
      if (review)
        cards.set(id, found.length > 0 ? { ...review, moves: [...new Set(review.moves)] } : { ...review, unmet: [] });
    }
    const found = passing.flatMap(({ beats: of, way }) =>
      [of.get(beat.id) ?? []].flat().map((review) => ({ review, way })),
    );
    const lost = {
      before: flow.entry,
      after: flow.entry,
      isUncertain: true,
      unmet: ["a way that leads here"],
      errors: [],
    };
    const review: BeatReview = found.length > 0 ? merged(found) : lost;
    const closed = beliefs.faults.find((belief) => belief.row === row && belief.fault?.type === "closed");
    const way = closed && byWayOf(world, flow, routeTo(closed));
    if (closed) review.unmet.push(`one of its ways to be open${way && ` (${way})`}`);
    beats.set(beat.id, review);
  }
  return { cards, beats, links: readings.flatMap(({ links }) => links) };
}

export function reviewArc(world: World, id: Id, arc: Arc): ArcReview {
  const { script, routes, problems, isPlayable } = playabilityOf(world, id, arc);
  const { cards, beats, links } = routes ? readBranches(world, routes.flow, routes.beliefs) : readAlong(world, script);
  for (const card of cardsOf(arc)) {
    const review = cards.get(card.id);
    if (!review?.sentence) cards.set(card.id, { ...(review ?? blank("")), sentence: card.event ?? "" });
  }
  for (const { beat, card, message } of problems)
    (card === undefined ? beats.get(beat) : cards.get(card))?.errors.push(message);
  return { script, cards, beats, links: summariseLinks(world, arc, links, cards), problems, isPlayable };
}
