/** Reads along one line of beats, finished or not, and notes what is amiss with each card. It does no searching. */
import { describeEvent, describeFormula, namesOf } from "../logic/describe";
import { could } from "../logic/evaluate";
import { conjuncts, OPEN } from "../logic/formula";
import { busyIn, invariantsOf, type Occurrence, restraintsOn, type Script, type ScriptBeat } from "../logic/script";
import type { State } from "../logic/state";
import type { World } from "../logic/world";
import type { Id } from "../model/ids";
import { dependOnOrder } from "../planner/validate";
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

export interface Reading {
  cards: Map<Id, CardReview>;
  beats: Map<Id, BeatReview>;
  links: CausalLink[];
}

export const blank = (sentence: string): CardReview => ({
  sentence,
  unmet: [],
  errors: [],
  hasOpenSlots: false,
  moves: [],
});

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

export function readAlong(world: World, script: Script): Reading {
  const cards = new Map<Id, CardReview>();
  const beats = new Map<Id, BeatReview>();
  const finder = new LinkFinder();
  const rules = invariantsOf(world, script);
  let state = new FoggyState(world.start);

  for (const beat of script.beats) {
    if (beat.supposed) state = state.supposing(beat.supposed);
    const start = state;
    for (const event of beat.events) {
      const review = cards.get(event.card ?? "") ?? blank("");
      cards.set(event.card ?? "", review);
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
  return { cards, beats, links: finder.links };
}
