/** An arc as a storyboard to print: a panel for each card, in sections that keep its branches apart. */
import { directionsOf, effectsOfCard, FAILS, termsOfSpoken } from "../engine/conversation/directions";
import { captionOf, dialogueOf } from "../engine/dialogue/said";
import { describeFormula } from "../engine/logic/describe";
import { eventsIn, type Occurrence } from "../engine/logic/script";
import type { World } from "../engine/logic/world";
import type { Id } from "../engine/model/ids";
import type { Ending } from "../engine/model/play";
import type { Arc, Project } from "../engine/model/project";
import { runsOn } from "../engine/model/steering";
import { type Flow, flowOf, isFork, type Stop } from "../engine/story/flow";
import { routeFor, type RouteWish } from "../engine/story/routes";
import { walk } from "../engine/story/walk";
import { endingCalled } from "../engine/writing/endings";
import { asSentence } from "../engine/writing/sentences";

export interface Panel {
  /** A beat that is only a condition has none. */
  card?: Id;
  /** Its beat's number on the board. */
  beat: number;
  /** It is played only if this holds. */
  condition?: string;
  /** Empty on a draft that is only lines. */
  caption: string;
  lines: { name?: string; text: string; terms: string }[];
  /** That it fails, where its own words may not say so, and what it sets. */
  directions: string[];
}

/** A way between two sections. */
export interface Turn {
  from: number;
  /** Undefined where it leads out of the arc, or back to a call. */
  to?: number;
  choice?: string;
  /** When it is taken, and what follows. */
  terms: string;
}

/** Beats that always follow one another. */
export interface Section {
  /** Its first beat's number. */
  beat: number;
  act?: string;
  /** It has one where it can be come to by a turn. */
  title?: string;
  arrivals: Turn[];
  panels: Panel[];
  departures: Turn[];
  ending?: Ending;
}

type Source = Pick<Project, "endings" | "writtenIn">;

function panelsOf({ writtenIn }: Source, world: World, { beat: { cards }, steps, when }: Stop, beat: number): Panel[] {
  const condition = when && describeFormula(world, when, []);
  function panelOf(event: Occurrence): Panel {
    const card = cards.find(({ id }) => id === event.card);
    const directions = [card?.fails && card.text?.trim() && FAILS, card && effectsOfCard(world, card)];
    return {
      card: event.card,
      beat,
      condition,
      caption: asSentence(captionOf(world, event), writtenIn),
      lines: dialogueOf(world, event).map((line) => ({
        name: line.name,
        text: line.text,
        terms: termsOfSpoken(world, event, line),
      })),
      directions: directions.flatMap((text) => (text ? asSentence(text) : [])),
    };
  }
  const conditions = steps.flatMap(({ until }) =>
    until
      ? {
          beat,
          condition,
          caption: asSentence(`by now, ${describeFormula(world, until, [])}`),
          lines: [],
          directions: [],
        }
      : [],
  );
  return [...eventsIn(steps).flatMap((event) => (event.folded ? [] : panelOf(event))), ...conditions];
}

/** In the order in which it is played. A section ends at each fork, with the way that is taken. */
function sectionsAlong(source: Source, flow: Flow, wish: RouteWish): Section[] {
  const { world } = flow;
  const { route } = routeFor(world, flow, wish);
  const sections: Section[] = [];
  let open: Section | undefined;
  for (const { visit, stop, isOn } of walk(flow, route)) {
    const { row, way } = visit;
    const { act, ending, exits = [] } = stop.beat;
    const beat = row + 1;
    if (!open || act !== undefined) sections.push((open = { beat, act, arrivals: [], panels: [], departures: [] }));
    if (isOn) open.panels.push(...panelsOf(source, world, stop, beat));
    open.ending = ending === undefined ? undefined : endingCalled(source.endings, ending);
    const taken = directionsOf(world, stop.beat)[exits.findIndex(({ id }) => id === way?.exit?.id)];
    if (!taken || !isFork(stop)) continue;
    open.departures.push({ from: beat, choice: taken.choice, terms: taken.terms });
    open = undefined;
  }
  return sections;
}

/** Of every branch, or with a wish, of that route alone. */
export function storyboardOf(source: Source, world: World, id: Id, arc: Arc, wish?: RouteWish): Section[] {
  if (wish) return sectionsAlong(source, flowOf(world, id, arc), wish);
  const { stops } = flowOf(world, id, arc);
  const numbers = new Map<Id | undefined, number>(arc.beats.map((beat, row) => [beat.id, row + 1]));
  const turns = arc.beats.flatMap((beat, row) =>
    directionsOf(world, beat).map(({ to, choice, terms }): Turn => ({
      from: row + 1,
      to: numbers.get(to),
      choice,
      terms,
    })),
  );
  const sections: Section[] = [];
  let open: Section | undefined;
  for (const [row, stop] of stops.entries()) {
    const { act, label, ending } = stop.beat;
    const beat = row + 1;
    const arrivals = turns.filter(({ to }) => to === beat);
    const followsCall = arc.beats[row - 1]?.calls !== undefined;
    const isBranch = arrivals.length > 0 || label !== undefined || followsCall || (!open && row > 0);
    if (!open || isBranch || act !== undefined) {
      // What runs on into a branch has to say so, or a reader would take it to stop there.
      const onward = open && isBranch ? [{ from: row, to: beat, terms: "go on" }] : [];
      open?.departures.push(...onward);
      const title = isBranch ? label || `Beat ${beat}` : undefined;
      open = { beat, act, title, arrivals: [...onward, ...arrivals], panels: [], departures: [] };
      sections.push(open);
    }
    open.panels.push(...panelsOf(source, world, stop, beat));
    open.departures.push(...turns.filter(({ from }) => from === beat));
    open.ending = ending === undefined ? undefined : endingCalled(source.endings, ending);
    if (!runsOn(stop.beat)) open = undefined;
  }
  return sections;
}
