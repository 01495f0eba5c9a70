/** The lines between cards: those that the author has tied, causal links, and the thread of whoever is selected. */
import { listOf } from "../../../engine/logic/describe";
import { cardsOf, fullCast } from "../../../engine/model/arcs";
import type { Id } from "../../../engine/model/ids";
import type { Arc, Card } from "../../../engine/model/project";
import type { CardLink } from "../../../engine/story/review";
import { getOrAdd } from "../../../engine/structures/cached";
import type { Box } from "../../../layout/chart";
import { detour } from "../../../layout/detour";
import type { Corner } from "../../../layout/path";
import type { Visible } from "./nodes";
import { HEAD_HEIGHT, type Panel, START } from "./panels";
import { cardBoxes, type Scene } from "./scene";

export interface Tie {
  sort: "after" | "ends" | "cause" | "thread";
  /** Cards, but that a causal link may come from the start. */
  from: Id;
  to: Id;
  text?: string;
  /** It is shown above its end. The ties of one sort into one card share one. */
  label?: string;
}

export interface DrawnTie extends Tie {
  corners: Corner[];
  end: Box;
}

const MOST_LABELLED = 24;
const MOST_DRAWN = 200;

export const isOnCard = (card: Card, entity: Id): boolean =>
  Object.values(fullCast(card)).includes(entity) || (card.lines ?? []).some(({ who }) => who === entity);

/** The cards that someone or something is on. */
export const cardsWith = (arc: Arc, entity: Id): Id[] =>
  cardsOf(arc).flatMap((card) => (isOnCard(card, entity) ? card.id : []));

/** From each of those cards to the next of them on every branch. */
export function threadThrough({ nodes, lines }: Scene["chart"], cards: Id[]): Tie[] {
  const own = new Set(cards);
  if (own.size === 0) return [];
  const cardIn = ({ sort, beat }: Panel): Id | undefined =>
    sort === "beat" ? beat?.cards.find(({ id }) => own.has(id))?.id : undefined;
  const firsts = new Map(nodes.map((panel) => [panel.id, cardIn(panel)]));
  const next = new Map<string, string[]>();
  for (const { from, to } of lines) getOrAdd(next, from, () => []).push(to);
  return [...firsts].flatMap(([panel, from]) => {
    const reached = new Set(from === undefined ? [] : next.get(panel));
    for (const each of reached) if (firsts.get(each) === undefined) next.get(each)?.forEach((to) => reached.add(to));
    return [...reached].flatMap((each): Tie | [] => {
      const to = firsts.get(each);
      return from === undefined || to === undefined || to === from ? [] : { sort: "thread", from, to };
    });
  });
}

export function tiesIn({ nodes }: Scene["chart"]): Tie[] {
  const ties: Tie[] = [];
  for (const { sort, beat } of nodes)
    for (const { id, after, endsWith } of (sort === "beat" && beat?.cards) || []) {
      after?.forEach((from, i) => ties.push({ sort: "after", from, to: id, label: i === 0 ? "must be later" : "" }));
      if (endsWith !== undefined) ties.push({ sort: "ends", from: endsWith, to: id, label: "meanwhile" });
    }
  return ties;
}

/** With some cards in `focus`, only theirs. */
export function causesAmong(all: CardLink[], focus: Id[]): Tie[] {
  const links = focus.length > 0 ? all.filter(({ from = "", to }) => focus.includes(from) || focus.includes(to)) : all;
  return links.map((link) => {
    const into = links.length > MOST_LABELLED ? [] : links.filter(({ to }) => to === link.to);
    const label = into[0] === link ? listOf(into.map(({ text }) => text)) : undefined;
    return { sort: "cause", from: link.from ?? START, to: link.to, text: link.text, label };
  });
}

function cornersOf({ sort }: Tie, lane: number, from: Box, to: Box, obstacles: Box[]): Corner[] {
  const shift = sort === "cause" ? (lane % 4) * 3 : 0;
  const across = (box: Box): number =>
    box.x + box.width * { after: 0.9, ends: 0.25, thread: 0.72, cause: 0.8 }[sort] + shift;
  const bottom = from.y + from.height;
  if (sort === "ends" && from.y === to.y)
    return [
      [across(from), from.y],
      [across(from), from.y - HEAD_HEIGHT],
      [across(to), to.y - HEAD_HEIGHT],
      [across(to), to.y],
    ];
  const above = [to.y - HEAD_HEIGHT - 12 + shift, to.y - 4];
  return detour([across(from), bottom], [across(to), to.y], [bottom + 4 + shift], above, obstacles);
}

/** Those with an end in sight. They go round the cards between. */
export function drawn(scene: Scene, { panels }: Visible, ties: Tie[]): DrawnTie[] {
  if (ties.length === 0) return [];
  const boxes = new Map(scene.chart.nodes.flatMap((panel) => cardBoxes(scene, panel)));
  const pills = scene.chart.nodes.flatMap(({ id, sort }) =>
    sort === "beat" || sort === "act" ? [] : (scene.boxes.get(id) ?? []),
  );
  const labels = [...scene.courses.values()].flatMap(({ label }) => label ?? []);
  const obstacles = [...boxes.values(), ...pills, ...labels];
  const inSight = new Set(panels.flatMap((panel) => cardBoxes(scene, panel).map(([id]) => id)));
  const shown = ties.filter(({ from, to }) => inSight.has(from) || inSight.has(to)).slice(0, MOST_DRAWN);
  return shown.flatMap((tie, lane) => {
    const from = tie.from === START ? scene.boxes.get(START) : boxes.get(tie.from);
    const end = boxes.get(tie.to);
    return from && end
      ? { ...tie, end, corners: cornersOf(tie, tie.from === START ? 0 : lane, from, end, obstacles) }
      : [];
  });
}
