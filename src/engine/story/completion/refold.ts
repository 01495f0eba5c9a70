/** Packs the planner's beats again, wherever several in a row are played on the same routes. */
import type { Budget } from "../../logic/grounding/budget";
import { repeated } from "../../logic/repetition";
import type { Occurrence } from "../../logic/script";
import { isPlanners, withoutEmptyBeats } from "../../model/arcs";
import type { Id } from "../../model/ids";
import type { Arc, Beat } from "../../model/project";
import { validate } from "../../planner/validate";
import type { Analysis } from "../analysis";
import { completedArc } from "../completed-arc";
import { worldFrom } from "../flow";
import { byWay } from "../graph/backward";
import { arrange, type Row } from "../pack";
import { stateOn } from "../walk";

/** Whether a beat is played just after the one above it, and never otherwise. */
function followsOn(analysis: Analysis, row: number): boolean {
  const { space, shape, passings } = analysis;
  const [way, ...others] = shape.waysTo[row];
  const above = passings[row - 1];
  const own = passings[row];
  if (!above || !own || others.length > 0) return false;
  const isMixed = (ours: typeof own.played, theirs: typeof own.played): boolean =>
    space.both(byWay(analysis, above, way, ours), theirs) !== undefined;
  return !isMixed(own.played, above.skipped) && !isMixed(own.skipped, above.played);
}

/** The pieces of a series are one event again. */
function withSeriesJoined(events: Occurrence[]): Occurrence[] {
  const joined: Occurrence[] = [];
  for (const event of events) {
    const last = joined.at(-1);
    const [before, own] = [last, event].map(
      (each) => each && (each.operator.repeats ?? { once: each.operator, times: 1 }),
    );
    const isSeries =
      last && own && before?.once === own.once && before.times + own.times > 2 && `${last.cast}` === `${event.cast}`;
    if (isSeries && last.operator.repeats)
      joined[joined.length - 1] = { ...last, card: undefined, operator: repeated(own.once, before.times + own.times) };
    else joined.push(event);
  }
  return joined;
}

/** The rows of the planner's beats from `first` on, and of the author's beat that their moves may be folded into. */
function packed(analysis: Analysis, first: number, next: number, hasHost: boolean, budget: Budget): Row[] | undefined {
  const { flow, passings } = analysis;
  const states = passings[first]?.played;
  if (!states) return undefined;
  const route = analysis.routeTo(first, states);
  const world = worldFrom(analysis.world, stateOn(flow, route, route.length - 1));
  const events = withSeriesJoined(flow.stops.slice(first, next).flatMap(({ steps }) => steps[0].events));
  const rows: Row[] = [
    ...events.map((event) => ({ events: [event], moves: [], isAuthored: false })),
    { ...(hasHost ? flow.stops[next].steps[0] : { events: [] }), moves: [], isAuthored: true },
  ];
  const script = { arc: flow.id, beats: rows };
  return validate(world, script).fault
    ? undefined
    : arrange(world, script, rows, budget).slice(0, hasHost ? undefined : -1);
}

/** A packed beat keeps the condition of the first of its run, which is right only until it has been decided again. */
export function refolded(analysis: Analysis, budget: Budget): Arc {
  const { world, flow } = analysis;
  const { stops, arc } = flow;
  const rows: Row[] = [];
  const runs: { ids: Id[]; host?: Id; count: number }[] = [];
  for (let first = 0, next = 1; first < stops.length; first = next++) {
    if (!isPlanners(stops[first].beat)) continue;
    while (next < stops.length && isPlanners(stops[next].beat) && followsOn(analysis, next)) next++;
    const host = stops.at(next);
    const hasHost =
      host?.steps.length === 1 &&
      !isPlanners(host.beat) &&
      !host.when &&
      !stops[first].when &&
      followsOn(analysis, next);
    const own = next - first + Number(hasHost) > 1 ? packed(analysis, first, next, hasHost, budget) : undefined;
    if (!own) continue;
    rows.push(...own);
    runs.push({
      ids: stops.slice(first, next).map(({ beat }) => beat.id),
      host: hasHost ? host.beat.id : undefined,
      count: own.length,
    });
  }
  if (runs.length === 0) return arc;
  const made = completedArc(world, arc, rows).beats;
  const cards = new Map<Id, Beat["cards"]>();
  for (const { ids, host, count } of runs) {
    const own = made.splice(0, count);
    if (host !== undefined) cards.set(host, own.pop()?.cards ?? []);
    for (const [i, id] of ids.entries()) cards.set(id, own.at(i)?.cards ?? []);
  }
  return {
    ...arc,
    beats: withoutEmptyBeats(arc.beats.map((beat) => ({ ...beat, cards: cards.get(beat.id) ?? beat.cards }))),
  };
}
