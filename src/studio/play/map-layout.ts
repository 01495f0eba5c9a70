/** The whole story as a graph: what begins each arc, and where each can lead. Every arc has a row to itself. */
import type { ArcAnalysis } from "../../engine/interaction/analysis";
import { storiesOf, triggeredArcs } from "../../engine/model/arcs";
import { type Id, lookup } from "../../engine/model/ids";
import type { Project } from "../../engine/model/project";

export interface Spot {
  /** `start`, `player`, or a table and an id. */
  key: string;
  sort: "start" | "player" | "arcs" | "endings";
  id: Id;
  /** An arc that play never comes to. */
  isIdle?: boolean;
  isRepair?: boolean;
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Road {
  from: string;
  to: string;
  /** It is taken in answer to the player. */
  isResponse?: boolean;
}

const SIZES = {
  start: { width: 112, height: 36 },
  player: { width: 112, height: 36 },
  arcs: { width: 230, height: 84 },
  endings: { width: 216, height: 36 },
};
const ACROSS = 48;
const DOWN = 20;

function roadsOf(project: Project, analyses: ArcAnalysis[]): Road[] {
  const roads: Road[] = triggeredArcs(project).flatMap(([id, { trigger }]) =>
    trigger ? [] : { from: "start", to: `arcs.${id}` },
  );
  // The analysis may be from before the latest edit.
  const hasTrigger = (id: Id): boolean => Boolean(lookup(project.arcs, id)?.trigger);
  for (const { id, begunBy, begins } of analyses) {
    const isLedTo = analyses.some((other) => other.begins.includes(id));
    if (hasTrigger(id) && begunBy.length > 0 && !isLedTo) roads.push({ from: "player", to: `arcs.${id}` });
    roads.push(...begins.filter(hasTrigger).map((other) => ({ from: `arcs.${id}`, to: `arcs.${other}` })));
  }
  for (const [id, { beats, responses = [] }] of storiesOf(project)) {
    const from = `arcs.${id}`;
    for (const { ending } of beats) if (ending !== undefined) roads.push({ from, to: `endings.${ending}` });
    for (const { ending, repair } of responses)
      if (ending ?? repair) roads.push({ from, to: ending ? `endings.${ending}` : `arcs.${repair}`, isResponse: true });
  }
  return [...new Map(roads.toReversed().map((road) => [`${road.from} ${road.to}`, road])).values()].reverse();
}

export function mapOf(project: Project, analyses: ArcAnalysis[]): { spots: Spot[]; roads: Road[] } {
  const roads = roadsOf(project, analyses);
  const spots = new Map<string, Spot>();
  const targetsOf = (key: string, sort: "arcs" | "endings"): Id[] =>
    roads.flatMap(({ from, to }) => (from === key && to.startsWith(`${sort}.`) ? to.slice(sort.length + 1) : []));
  let bottom = 0;
  function put(sort: Spot["sort"], id: Id, x: number, y: number, isIdle?: boolean): void {
    const key = id ? `${sort}.${id}` : sort;
    const isRepair = roads.some(({ to, isResponse }) => to === key && isResponse);
    spots.set(key, { key, sort, id, x, y, isIdle, isRepair, ...SIZES[sort] });
  }
  function placeEndings(ids: Id[], top: number): number {
    const fresh = ids.filter((id) => lookup(project.endings, id) && !spots.has(`endings.${id}`));
    const step = SIZES.endings.height + 8;
    const height = fresh.length * (SIZES.endings.height + 8) - 8;
    fresh.forEach((id, i) => put("endings", id, 0, top + Math.max(0, SIZES.arcs.height - height) / 2 + i * step));
    return height;
  }
  function placeArc(id: Id, x: number, isIdle: boolean): void {
    if (spots.has(`arcs.${id}`) || !lookup(project.arcs, id)) return;
    const height = Math.max(SIZES.arcs.height, placeEndings(targetsOf(`arcs.${id}`, "endings"), bottom));
    put("arcs", id, x, bottom + (height - SIZES.arcs.height) / 2, isIdle);
    bottom += height + DOWN;
    for (const next of targetsOf(`arcs.${id}`, "arcs")) placeArc(next, x + SIZES.arcs.width + ACROSS, isIdle);
  }
  const first = SIZES.start.width + ACROSS;
  for (const sort of ["start", "player"] as const) {
    const ids = targetsOf(sort, "arcs");
    if (ids.length > 0) put(sort, "", 0, bottom + (SIZES.arcs.height - SIZES[sort].height) / 2);
    for (const id of ids) placeArc(id, first, false);
  }
  for (const [id] of triggeredArcs(project)) placeArc(id, first, false);
  for (const [id] of storiesOf(project)) placeArc(id, first, true);
  placeEndings(Object.keys(project.endings), bottom);
  const right = Math.max(first, ...[...spots.values()].map(({ x, width }) => x + width + ACROSS));
  return {
    spots: [...spots.values()].map((spot) => (spot.sort === "endings" ? { ...spot, x: right } : spot)),
    roads: roads.filter(({ from, to }) => spots.has(from) && spots.has(to)),
  };
}
