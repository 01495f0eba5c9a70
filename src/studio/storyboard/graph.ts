/** Turns an arc into React Flow's nodes and edges. React Flow only displays: the document stays the one truth. */
import { type Edge, MarkerType } from "@xyflow/react";
import { listOf } from "../../engine/logic/describe";
import type { Id } from "../../engine/model/ids";
import type { Beat } from "../../engine/model/project";
import type { CardLink } from "../../engine/story/review";
import type { Shape } from "../jobs/story";
import type { Selection } from "../view/view";
import type { ActNodeType, BeatNodeType, ConditionNodeType } from "./beat-node";
import { type CardNodeType, sentenceId } from "./card-node";
import type { JunctionNodeType } from "./junction-node";
import { actId, type Box, hasJunction, junctionId, type Layout } from "./layout";
import type { ShownAct } from "./writing/acts";

export type BoardNode = ActNodeType | CardNodeType | BeatNodeType | ConditionNodeType | JunctionNodeType;

export type LineSort = "after" | "ends" | "cause" | "thread";
export type Line = Edge<{ sort: LineSort; text?: string; label?: string; from: Box; to: Box; lane: number }, "line">;

/** A row's node needs an id of its own, because its beat's id is that of its condition. */
const rowId = (beat: Id): string => `row ${beat}`;

/** The element that names a line. */
export const titleId = (line: string): string => `title-${line.replaceAll(" ", "-")}`;

const MOST_LABELLED = 24;

const FIXED = { draggable: false, selectable: false, focusable: false };

export function nodesOf(
  { id: story, arc }: Shape,
  layout: Layout,
  selected: Id[],
  acts: ShownAct[],
  rows: number[],
): BoardNode[] {
  const placed = (id: Id): Pick<BoardNode, "id" | "position" | "width" | "measured"> => {
    const { x = 0, y = 0, width, height } = layout.boxes.get(id) ?? {};
    return { id, position: { x, y }, width, measured: { width, height } };
  };
  return rows.flatMap((row): BoardNode[] => {
    const beat = arc.beats[row];
    const { x, y, width, height, isHidden } = layout.rows[row];
    const act = beat.act === undefined ? undefined : acts.find(({ from }) => from === row);
    const heading: BoardNode[] = act
      ? [{ ...placed(actId(beat.id)), ...FIXED, type: "act", data: { arc: story, act } }]
      : [];
    if (isHidden) return heading;
    const nodes: BoardNode[] = [
      ...heading,
      {
        id: rowId(beat.id),
        type: "beat",
        data: {
          beat: beat.id,
          number: row + 1,
          isBare: layout.rows[row].isBare,
          label: layout.rows[row].isBare ? undefined : beat.label,
          when: beat.when,
        },
        position: { x, y },
        width,
        height,
        measured: { width, height },
        zIndex: -1,
        dragHandle: ".beat-handle",
        selectable: false,
        focusable: false,
      },
    ];
    for (const { id } of beat.cards) {
      nodes.push({
        ...placed(id),
        type: "card",
        data: { arc: story },
        selected: selected.includes(id),
        domAttributes: { "aria-labelledby": sentenceId(id) },
      });
    }
    if (beat.until !== undefined)
      nodes.push({ ...placed(beat.id), ...FIXED, type: "condition", data: { beat: beat.id, until: beat.until } });
    if (hasJunction(beat))
      nodes.push({ ...placed(junctionId(beat.id)), ...FIXED, type: "junction", data: { id: beat.id } });
    return nodes;
  });
}

/** The top and bottom of the part of a long board that is rendered. */
export type Sight = [top: number, bottom: number];

const isIn = ([top, bottom]: Sight, { y, height }: Box): boolean => y + height >= top && y <= bottom;

/** The rows in sight, and those that have an end of a line that is, or a node that is being dragged. */
export function rowsToShow({ arc }: Shape, layout: Layout, sight: Sight, lines: Line[], lifted: string[]): number[] {
  const wanted = new Set([...lifted, ...lines.flatMap(({ source, target }) => [source, target])]);
  const isWanted = ({ id, cards }: Beat): boolean => wanted.has(rowId(id)) || cards.some((card) => wanted.has(card.id));
  const shown: number[] = [];
  layout.rows.forEach((box, row) => {
    if (isIn(sight, box) || (wanted.size > 0 && isWanted(arc.beats[row]))) shown.push(row);
  });
  return shown;
}

/** `allLinks` are the causal links to show, and `thread` the cards that the selected character is on. */
export function edgesOf(
  { arc }: Shape,
  layout: Layout,
  selection: Selection,
  allLinks: CardLink[],
  thread: Id[],
  sight: Sight,
): Line[] {
  const lines: Line[] = [];
  function add(sort: LineSort, source: Id, target: Id, text?: string, label?: string): void {
    const from = layout.boxes.get(source);
    const to = layout.boxes.get(target);
    if (!from || !to || !(isIn(sight, from) || isIn(sight, to))) return;
    const isAuthored = sort === "after" || sort === "ends";
    const color = `var(--${{ after: "muted", ends: "danger", cause: "planner", thread: "accent" }[sort]})`;
    const id = `${sort} ${source} ${target}`;
    lines.push({
      id,
      type: "line",
      source,
      target,
      sourceHandle: sort === "ends" ? "ends" : "after",
      targetHandle: "top",
      data: { sort, text, label, from, to, lane: lines.length },
      style: { stroke: color },
      markerEnd: { type: MarkerType.ArrowClosed, color, width: 14, height: 14 },
      selectable: isAuthored,
      focusable: isAuthored,
      domAttributes: sort === "thread" ? undefined : { "aria-labelledby": titleId(id) },
      selected: isAuthored && selection.type === "line" && selection.from === source && selection.to === target,
    });
  }

  for (const { cards } of arc.beats) {
    for (const { id, after, endsWith } of cards) {
      after?.forEach((earlier) => add("after", earlier, id));
      if (endsWith !== undefined) add("ends", endsWith, id);
    }
  }
  const focus = selection.type === "cards" ? selection.ids : undefined;
  const links = allLinks.filter(({ from, to }) => !focus || focus.includes(from) || focus.includes(to));
  for (const link of links) {
    // The lines into one card share a label.
    const into = links.length > MOST_LABELLED ? [] : links.filter(({ to }) => to === link.to);
    add("cause", link.from, link.to, link.text, into[0] === link ? listOf(into.map(({ text }) => text)) : undefined);
  }
  thread.slice(1).forEach((card, i) => add("thread", thread[i], card));
  return lines;
}
