/** Whether a beat and each of its ways can be reached, and by which shortest route. It is plain data, to cross from a worker. */
import type { Id } from "../model/ids";
import { type Analysis, type Reach, reachOf } from "./analysis";
import { turnsOf } from "./blame";
import { wayName } from "./dead-ends";
import type { Route } from "./graph/route";

export interface Reached {
  reach: Reach;
  /** The beats of the shortest route, and the turns that it takes. */
  route: Id[];
  turns: string[];
}

export interface BeatReach extends Reached {
  beat: Id;
  ending?: Id;
  /** Those that the author wrote. */
  ways: (Reached & { way: Id; name: string })[];
}

export function reachOfBeat(analysis: Analysis, row: number): BeatReach {
  const { world, flow, passings } = analysis;
  const { beat, ways } = flow.stops[row];
  const passing = passings[row];
  const told = (reach: Reach, route: Route = []): Reached => ({
    reach,
    route: route.map((visit) => flow.stops[visit.row].beat.id),
    turns: turnsOf(world, flow, route),
  });
  const states = beat.cards.length > 0 ? passing?.played : passing?.arrived;
  return {
    beat: beat.id,
    ending: beat.ending,
    ...told(reachOf(analysis, row, states), states && analysis.routeTo(row, states)),
    ways: ways.flatMap((way) => {
      const onward = passing?.onward.get(way);
      const route = way.exit && onward && analysis.routeTo(way.to, onward).slice(0, -1);
      return way.exit ? { way: way.id, name: wayName(flow, way), ...told(reachOf(analysis, row, onward), route) } : [];
    }),
  };
}
