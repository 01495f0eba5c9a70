/** What a drop at a point would be on. */
import type { Lead } from "../../../engine/model/way-edits";
import { contains, distanceTo, grown, piecesOf } from "../../../layout/boxes";
import { type Box, CELL_GAP, CELL_WIDTH, INNER_GAP, ROW_GAP } from "../../../layout/chart";
import type { Corner } from "../../../layout/path";
import type { Visible } from "./nodes";
import type { Line, Panel } from "./panels";
import { cardBoxes, type Scene } from "./scene";

export type Target =
  /** At the same time as a beat's cards, before the one in that column. */
  | { type: "beat"; panel: Panel; column: number; mark: Box }
  | { type: "line"; lead: Lead; line?: Line; corners: Corner[] };

/** How near to a line a drop has to be, and how far into a panel it may be and still mean the line beside it. */
const REACH = 26;
const EDGE = 24;

/** The stub below a panel that leads nowhere. */
export function tailOf({ x, y, height }: Box): Corner[] {
  return [
    [x + CELL_WIDTH / 2, y + height],
    [x + CELL_WIDTH / 2, y + height + ROW_GAP - 10],
  ];
}

export function panelAt(scene: Scene, { panels }: Visible, point: Corner): Panel | undefined {
  return panels.findLast(({ id }) => {
    const box = scene.boxes.get(id);
    return box && contains(grown(box, 6), point);
  });
}

export function onTail(scene: Scene, { id, tail }: Panel): Target | undefined {
  const box = scene.boxes.get(id);
  return box && tail && { type: "line", lead: tail, corners: tailOf(box) };
}

function onLine(scene: Scene, line: Line | undefined): Target | undefined {
  return line && { type: "line", lead: line.lead, line, corners: scene.courses.get(line.id)?.corners ?? [] };
}

const only = <T>(items: T[]): T | undefined => (items.length === 1 ? items[0] : undefined);

export const lineAfter = (scene: Scene, panel: Panel): Target | undefined =>
  onLine(scene, only(scene.chart.lines.filter(({ from }) => from === panel.id))) ?? onTail(scene, panel);

/** Where several lead to it, this is where they have all come together. */
function lineBefore(scene: Scene, panel: Panel): Target | undefined {
  const lines = scene.chart.lines.filter(({ to }) => to === panel.id);
  const { x = 0, y = 0 } = scene.boxes.get(panel.id) ?? {};
  const corners = tailOf({ x, y: y - ROW_GAP + 10, width: 0, height: 0 });
  return onLine(scene, only(lines)) ?? { type: "line", lead: { type: "into", beat: panel.beats[0].id }, corners };
}

function inPanel(scene: Scene, panel: Panel, [x, y]: Corner, isWhole: boolean): Target | undefined {
  const box = scene.boxes.get(panel.id);
  const { sort, beat } = panel;
  if (!box || sort === "fold") return undefined;
  if (sort === "start" || sort === "act") return lineAfter(scene, panel);
  if (sort === "end") return lineBefore(scene, panel);
  if (sort === "junction") return lineAfter(scene, panel) ?? lineBefore(scene, panel);
  const edge = isWhole ? box.width / 2 : EDGE;
  if (x < box.x + edge || (!isWhole && y < box.y + EDGE)) return lineBefore(scene, panel);
  const after = x >= box.x + box.width - edge ? lineAfter(scene, panel) : undefined;
  if (after ?? isWhole) return after;
  const cells = cardBoxes(scene, panel).map(([, cell]) => cell);
  const distances = cells.map((cell) => distanceTo(cell, [x, y]));
  const index = distances.indexOf(Math.min(...distances));
  const cell = cells[index];
  const isAfter = x > cell.x + cell.width / 2;
  const mark = { ...cell, x: cell.x + (isAfter ? cell.width : -INNER_GAP) + 1, width: INNER_GAP - 2 };
  return { type: "beat", panel, column: Math.min(beat?.cards.length ?? 0, index + Number(isAfter)), mark };
}

interface Options {
  /** What is dragged is a whole beat, which can only go on a line. */
  isWhole?: boolean;
  /** The panels that are being dragged. Dropping them on themselves, or on the plain lines that they are on, is no move. */
  own?: string[];
  reach?: number;
}

export function targetAt(
  scene: Scene,
  visible: Visible,
  point: Corner,
  { isWhole = false, own = [], reach = REACH }: Options = {},
): Target | undefined {
  const isOwn = ({ from, to, hasLabel }: Line): boolean => own.includes(to) || (own.includes(from) && !hasLabel);
  const panel = panelAt(scene, visible, point);
  if (panel) {
    const target = own.includes(panel.id) ? undefined : inPanel(scene, panel, point, isWhole);
    return target?.type === "line" && target.line && isOwn(target.line) ? undefined : target;
  }
  let nearest: Target | undefined;
  let least = reach;
  function consider(target: Target | undefined, boxes: Box[]): void {
    for (const box of boxes) {
      if (distanceTo(box, point) >= least) continue;
      least = distanceTo(box, point);
      nearest = target;
    }
  }
  for (const line of visible.lines) {
    const { corners = [], label } = scene.courses.get(line.id) ?? {};
    if (!isOwn(line)) consider(onLine(scene, line), [...(label ? [label] : []), ...piecesOf(corners)]);
  }
  for (const each of visible.panels) {
    const box = each.tail && !own.includes(each.id) ? scene.boxes.get(each.id) : undefined;
    if (box)
      consider(onTail(scene, each), [...piecesOf(tailOf(box)), { ...box, x: box.x + box.width, width: CELL_GAP }]);
  }
  return nearest;
}

export function describeTarget({ chart }: Scene, target: Target): string {
  if (target.type === "beat") return `At the same time, in beat ${target.panel.row + 1}`;
  const { lead, line } = target;
  if (lead.type === "start") return "The first beat";
  const number = (chart.panelOf.get(lead.beat)?.row ?? 0) + 1;
  const choice = lead.type === "after" && line?.beat?.exits?.find(({ id }) => id === lead.way)?.choice;
  if (choice) return `A new beat, after “${choice}”`;
  if (line?.hasLabel) return "A new beat on this way";
  return `A new beat ${lead.type === "into" ? "before" : "after"} beat ${number}`;
}
