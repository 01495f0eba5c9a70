/** Going against the ways: from which states can something still come about? */
import type { Way } from "../flow";
import { Agenda } from "./agenda";
import type { Exploration } from "./explore";
import { leadingTo } from "./history";
import type { Finding, Passing } from "./passing";
import { canTrap, type Part } from "./shape";
import type { States } from "./state-space";

/** Some of the states that reach each row. */
export type Subsets = Map<number, States | undefined>;

/** The states at a beat from which a way leads into `next`. */
export function byWay(
  { space }: Exploration,
  { arrived, onward }: Passing,
  way: Way,
  next: States | undefined,
): States | undefined {
  const states = onward.get(way);
  return states && leadingTo(space, arrived, [[states, space.both(states, next)]]);
}

/** The states in which the beat of a finding is reached, and then has that fault. */
export function failingAt({ space, passings }: Exploration, { row, states }: Finding): States | undefined {
  const passing = passings[row];
  return passing && leadingTo(space, passing.arrived, [[states, states]]);
}

/** Adds to `found` whatever `before` says leads into it, until that adds no more. It is given only the states that are new. */
export function spreadBack(
  exploration: Exploration,
  found: Subsets,
  follows: (way: Way) => boolean,
  before = (passing: Passing, way: Way, next: States | undefined): States | undefined =>
    byWay(exploration, passing, way, next),
): void {
  const { space, shape, passings, flow } = exploration;
  const agenda = new Agenda();
  const sent = new Map<Way, States | undefined>();
  const tell = (row: number): void =>
    agenda.add(flow.stops.length - shape.rankOf[row], shape.waysTo[row].filter(follows));
  for (const [row, states] of found) if (states) tell(row);
  for (let way = agenda.next(); way; way = agenda.next()) {
    const { from, to } = way;
    const passing = passings[from];
    const known = found.get(from);
    if (!passing || known === passing.arrived) continue;
    const states = before(passing, way, space.without(found.get(to), sent.get(way)));
    sent.set(way, found.get(to));
    if (!space.without(states, known)) continue;
    const all = space.either(known, states);
    found.set(from, space.without(passing.arrived, all) ? all : passing.arrived);
    tell(from);
  }
}

/** Where a loop has a way out, the states from which that can never be taken. They are told at a beat that has such a way. */
export function endlessIn(exploration: Exploration, part: Part): Finding | undefined {
  const { space, shape, passings, flow } = exploration;
  const isInner = ({ from, to }: Way): boolean => shape.partOf[from] === shape.partOf[to];
  const doors = part.rows.filter((row) => !flow.stops[row].ways.every(isInner));
  if (!canTrap(flow, part)) return undefined;
  const leaving: Subsets = new Map();
  for (const row of part.rows) {
    const passing = passings[row];
    const out = [...(passing?.onward ?? [])].flatMap(([way, states]) => (isInner(way) ? [] : states));
    const closed = passing?.findings.flatMap(({ fault, states }) => (fault.type === "closed" ? states : [])) ?? [];
    leaving.set(
      row,
      passing &&
        leadingTo(
          space,
          passing.arrived,
          [...out, ...closed].map((states) => [states, states]),
        ),
    );
  }
  spreadBack(exploration, leaving, isInner);
  const hubs = doors.toSorted((a, b) => flow.stops[b].ways.length - flow.stops[a].ways.length);
  for (const row of [...hubs, ...part.rows]) {
    const states = space.without(passings[row]?.arrived, leaving.get(row));
    if (states) return { row, fault: { type: "endless" }, states };
  }
  return undefined;
}
