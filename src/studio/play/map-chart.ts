/** The whole story as a graph: what begins each arc, and where each can lead.  */
import type { ArcAnalysis } from "../../engine/interaction/analysis";
import { playedArcs, storiesOf, triggeredArcs } from "../../engine/model/arcs";
import { type Id, lookup } from "../../engine/model/ids";
import type { Project } from "../../engine/model/project";
import type { Chart, ChartLine, ChartNode } from "../../layout/chart";

export interface Spot extends ChartNode {
  sort: "start" | "player" | "arcs" | "endings";
  /** Of its arc or its ending. */
  row: Id;
  /** An arc that play never comes to. */
  isIdle?: boolean;
  isRepair?: boolean;
}

interface Road {
  from: string;
  to: string;
  /** It is taken in answer to the player. */
  isResponse?: boolean;
}

/** Besides its spots and roads, the chart has a top from which all hangs, and lines that only give a place. */
export interface StoryMap extends Chart {
  spots: Spot[];
  roads: (Road & ChartLine)[];
}

const TOP = "top";
const HEIGHTS = { start: 44, player: 44, arcs: 132, endings: 56 };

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

export function mapOf(project: Project, analyses: ArcAnalysis[]): StoryMap {
  const arcs = new Set(storiesOf(project).map(([id]) => `arcs.${id}`));
  const exists = (key: string): boolean =>
    arcs.has(key) || lookup(project.endings, key.replace(/^endings\./, "")) !== undefined;
  const roads = roadsOf(project, analyses).flatMap((road) =>
    exists(road.to) && (!road.from.includes(".") || arcs.has(road.from))
      ? { ...road, id: `${road.from} ${road.to}` }
      : [],
  );
  const ends = new Set(roads.flatMap(({ from, to }) => [from, to]));
  const played = new Set(playedArcs(project).map(([id]) => id));
  function spot(sort: Spot["sort"], row: Id): Spot {
    const id = row ? `${sort}.${row}` : sort;
    const isRepair = roads.some(({ to, isResponse }) => to === id && isResponse);
    return { id, sort, row, cells: 1, cellHeight: HEIGHTS[sort], isIdle: !played.has(row), isRepair };
  }
  const all = [
    ...(["start", "player"] as const).filter((sort) => ends.has(sort)).map((sort) => spot(sort, "")),
    ...storiesOf(project).map(([id]) => spot("arcs", id)),
    ...Object.keys(project.endings).map((id) => spot("endings", id)),
  ];
  const joined = all.flatMap((each): Spot | [] => (ends.has(each.id) ? { ...each, alone: "middle" } : []));
  // What no road touches is listed below the rest, in rows.
  const loose = all.filter(({ id }) => !ends.has(id));
  const targets = new Set(roads.map(({ to }) => to));
  const unseen = [
    ...joined.filter(({ id }) => !targets.has(id)).map(({ id }) => [TOP, id]),
    ...loose.slice(1).map(({ id }, i) => [loose[i].id, id]),
  ];
  const spots = [...joined, ...loose];
  return {
    spots,
    roads,
    nodes: [{ id: TOP, cells: 1, cellHeight: 0 }, ...spots],
    lines: [...roads, ...unseen.map(([from, to]) => ({ id: `unseen ${to}`, from, to }))],
  };
}
