/** Runs a loop until it brings no state that is new, or reached sooner. Only what is new goes round again. */
import type { Flow, Way } from "../flow";
import { Agenda, isHub } from "./agenda";
import type { Passer } from "./passing";
import { shapeOf } from "./shape";
import type { States, StateSpace } from "./state-space";

/** `arrivals` has an entry for each of the loop's rows, and is left with all that ever reaches each of its anchors. */
export function settle(
  flow: Flow,
  space: StateSpace,
  passer: Passer,
  arrivals: Map<number, States | undefined>,
  isAnchor: (row: number) => boolean,
): void {
  const { rankOf } = shapeOf(flow);
  const inner = new Map(
    [...arrivals.keys()].map((row) => [row, flow.stops[row].ways.filter(({ to }) => arrivals.has(to))]),
  );
  const fresh = new Map(arrivals);
  const unsent = new Map<Way, States | undefined>();
  // A hub's ways wait long, so each is later given the difference, and not every batch as it comes.
  const atHubs = new Map<number, States | undefined>();
  const sent = new Map<Way, States | undefined>();
  const agenda = new Agenda();
  for (const [row, ways] of inner) if (arrivals.get(row)) agenda.add(rankOf[row], ways);
  for (let way = agenda.next(); way; way = agenda.next()) {
    const { from, to } = way;
    const ways = inner.get(from) ?? [];
    const arrived = fresh.get(from);
    const passed = arrived && passer.play(from, arrived).passed;
    fresh.delete(from);
    if (isHub(ways)) {
      atHubs.set(from, space.either(atHubs.get(from), passed));
      unsent.set(way, space.news(atHubs.get(from), sent.get(way)));
      sent.set(way, atHubs.get(from));
    } else for (const each of ways) unsent.set(each, space.either(unsent.get(each), passed));
    const onward = passer.leave(way, unsent.get(way));
    const news = isAnchor(to) ? space.news(onward, arrivals.get(to)) : onward;
    unsent.delete(way);
    if (!news) continue;
    if (isAnchor(to)) arrivals.set(to, space.either(arrivals.get(to), news));
    fresh.set(to, space.either(fresh.get(to), news));
    agenda.add(rankOf[to], inner.get(to) ?? []);
  }
}
