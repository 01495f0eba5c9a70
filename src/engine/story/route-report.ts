/** Routes as the board shows them. It is plain data, to cross from a worker. */
import type { Id } from "../model/ids";
import { analysisAt } from "./analysis";
import type { Flow, Way } from "./flow";
import { byWay, spreadBack, type Subsets } from "./graph/backward";
import { withinLimit } from "./graph/explore";
import { routeFor, type RouteWish } from "./routes";

/** What some routes pass. A way is there as its beat's id and its own, with a space between. */
export interface Passed {
  beats: Set<Id>;
  ways: Set<string>;
}

export interface ChoiceMade {
  beat: Id;
  options: [way: Id, words: string | undefined][];
  taken: Id;
}

export interface RouteReport extends Passed {
  choices: ChoiceMade[];
}

function passed({ stops }: Flow, rows: number[], ways: Way[]): Passed {
  return {
    beats: new Set(rows.map((row) => stops[row].beat.id)),
    ways: new Set(ways.flatMap(({ from, exit }) => (exit ? `${stops[from].beat.id} ${exit.id}` : []))),
  };
}

export function reportOnRoute(flow: Flow, wish: RouteWish): RouteReport {
  const { route, crossings } = routeFor(flow.world, flow, wish);
  const ways = route.flatMap(({ way }) => way ?? []);
  // On the way to a beat the choices are not reported, so the route is taken again by its choices alone.
  const made = ways.flatMap(({ choice, id }) => (choice === undefined ? [] : id));
  const all = wish.through === undefined ? crossings : routeFor(flow.world, flow, { choices: made }).crossings;
  return {
    ...passed(
      flow,
      route.map(({ row }) => row),
      ways,
    ),
    choices: all.map(({ beat, options, taken }) => ({
      beat,
      options: options.map(({ id, choice }) => [id, choice]),
      taken: taken.id,
    })),
  };
}

/** All that lies on some route to a beat, with the conditions taken into account. Undefined where that is undecided. */
export function routesTo(flow: Flow, beat: Id): Passed | undefined {
  const row = flow.stops.findIndex((stop) => stop.beat.id === beat);
  if (row < 0) return undefined;
  const analysis = analysisAt(flow.world, flow, row);
  if (analysis.undecided.has(row)) return undefined;
  analysis.refresh();
  return withinLimit(() => {
    const found: Subsets = new Map([[row, analysis.passings[row]?.arrived]]);
    spreadBack(analysis, found, () => true);
    const rows = [...found].flatMap(([each, states]) => (states ? each : []));
    const ways = rows.flatMap((from) => {
      const passing = analysis.passings[from];
      return flow.stops[from].ways.filter((way) => passing && byWay(analysis, passing, way, found.get(way.to)));
    });
    return passed(flow, rows, ways);
  });
}
