/** Turns an arc into React Flow's nodes and edges. React Flow only displays: the document stays the one truth. */
import { type Edge, MarkerType } from "@xyflow/react";
import { describeText, listOf } from "../../engine/logic/describe";
import { cardsOf, fullCast, isJunction } from "../../engine/model/arcs";
import type { Id } from "../../engine/model/ids";
import type { Beat } from "../../engine/model/project";
import { blank } from "../../engine/story/reading";
import type { Story } from "../jobs/story";
import type { Selection } from "../view/view";
import type { ActNodeType, BeatNodeType, ConditionNodeType } from "./beat-node";
import type { CardNodeType } from "./card-node";
import type { JunctionNodeType } from "./junction-node";
import { actId, type Box, junctionId, type Layout } from "./layout";
import type { ShownAct } from "./writing/acts";

export type BoardNode = ActNodeType | CardNodeType | BeatNodeType | ConditionNodeType | JunctionNodeType;

export type LineSort = "after" | "ends" | "cause" | "thread";
export type Line = Edge<{ sort: LineSort; text?: string; label?: string; from: Box; to: Box; lane: number }, "line">;

/** A row's node needs an id of its own, because its beat's id is that of its condition. */
const rowId = (beat: Id): string => `row ${beat}`;

/** For what the review has not yet come to. */
export const UNREAD = blank("");

const MOST_LABELLED = 24;

const FIXED = { draggable: false, selectable: false, focusable: false };

export function nodesOf(
  { world, id: story, arc, review }: Story,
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
          guard: beat.when === undefined ? undefined : describeText(world, beat.when),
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
    for (const card of beat.cards) {
      const cardReview = review.cards.get(card.id) ?? UNREAD;
      const data = { world, card, review: cardReview };
      nodes.push({
        ...placed(card.id),
        type: "card",
        data,
        selected: selected.includes(card.id),
        ariaLabel: cardReview.sentence,
      });
    }
    const beatReview = review.beats.get(beat.id) ?? UNREAD;
    if (beat.until !== undefined) {
      const data = {
        beat: beat.id,
        sentence: describeText(world, beat.until),
        review: beatReview,
      };
      nodes.push({
        ...placed(beat.id),
        type: "condition",
        data,
        ...FIXED,
      });
    }
    if (isJunction(beat)) {
      const data = { world, arc, beat, review: beat.until === undefined ? beatReview : undefined };
      nodes.push({
        ...placed(junctionId(beat.id)),
        type: "junction",
        data,
        ...FIXED,
      });
    }
    return nodes;
  });
}

/** The top and bottom of the part of a long board that is rendered. */
export type Sight = [top: number, bottom: number];

const isIn = ([top, bottom]: Sight, { y, height }: Box): boolean => y + height >= top && y <= bottom;

/** The rows in sight, and those that have an end of a line that is, or a node that is being dragged. */
export function rowsToShow({ arc }: Story, layout: Layout, sight: Sight, lines: Line[], lifted: string[]): number[] {
  const wanted = new Set([...lifted, ...lines.flatMap(({ source, target }) => [source, target])]);
  const isWanted = ({ id, cards }: Beat): boolean => wanted.has(rowId(id)) || cards.some((card) => wanted.has(card.id));
  return [...arc.beats.keys()].filter(
    (row) => isIn(sight, layout.rows[row]) || (wanted.size > 0 && isWanted(arc.beats[row])),
  );
}

export function edgesOf(
  { arc, review }: Story,
  layout: Layout,
  selection: Selection,
  showsLinks: boolean,
  sight: Sight,
): Line[] {
  const lines: Line[] = [];
  function add(sort: LineSort, source: Id, target: Id, text?: string, label?: string): void {
    const from = layout.boxes.get(source);
    const to = layout.boxes.get(target);
    if (!from || !to || !(isIn(sight, from) || isIn(sight, to))) return;
    const isAuthored = sort === "after" || sort === "ends";
    const color = `var(--${{ after: "muted", ends: "danger", cause: "planner", thread: "accent" }[sort]})`;
    lines.push({
      id: `${sort} ${source} ${target}`,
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
      ariaLabel: text,
      selected: isAuthored && selection.type === "line" && selection.from === source && selection.to === target,
    });
  }

  const cards = cardsOf(arc);
  const sentence = (id: Id): string => review.cards.get(id)?.sentence ?? id;
  for (const { id, after = [], endsWith } of cards) {
    for (const earlier of after) add("after", earlier, id, `${sentence(id)}, after ${sentence(earlier)}`);
    if (endsWith !== undefined) add("ends", endsWith, id, `${sentence(id)}, until ${sentence(endsWith)}`);
  }
  const focus = selection.type === "cards" ? selection.ids : undefined;
  const links = showsLinks
    ? review.links.filter(({ from, to }) => !focus || focus.includes(from) || focus.includes(to))
    : [];
  for (const link of links) {
    // The lines into one card share a label.
    const into = links.length > MOST_LABELLED ? [] : links.filter(({ to }) => to === link.to);
    add("cause", link.from, link.to, link.text, into[0] === link ? listOf(into.map(({ text }) => text)) : undefined);
  }
  const thread =
    selection.type === "entity" ? cards.filter((card) => Object.values(fullCast(card)).includes(selection.id)) : [];
  thread.slice(1).forEach((card, i) => add("thread", thread[i].id, card.id));
  return lines;
}
