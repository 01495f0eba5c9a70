/** Everything that is on the board, and where. React Flow only displays it: the document stays the one truth. */
import { useMemo } from "react";
import { isPlanners } from "../../../engine/model/arcs";
import { type Id, rows, type Table } from "../../../engine/model/ids";
import type { StickyNote } from "../../../engine/model/project";
import { around, grown } from "../../../layout/boxes";
import { clearOf } from "../../../layout/by-hand";
import { type Box, CELL_GAP, CELL_WIDTH, type Layout } from "../../../layout/chart";
import type { Corner } from "../../../layout/path";
import type { Room } from "../../../layout/room";
import { cellsIn } from "../../../layout/rows";
import { useLayout } from "../../chart/use-layout";
import { type Fold, framed } from "../../document/folds";
import type { Shape } from "../../jobs/story";
import { useView } from "../../view/view";
import { useArranged, useFolds } from "../use-folds";
import { chartOf, type Panel, START, type StoryChart } from "./panels";

const NOTE_HEIGHT = 196;
const FRAME_MARGIN = 14;
export const FRAME_TITLE = 34;

export interface ShownFrame {
  frame: Fold;
  panels: Panel[];
  box: Box;
}

export interface Scene extends Layout {
  chart: StoryChart;
  columns: number;
  edition: string;
  notes: Map<Id, Box>;
  /** From each note to its beat. */
  tethers: Corner[][];
  frames: ShownFrame[];
}

function framesIn({ nodes }: StoryChart, { boxes }: Layout, frames: Fold[]): ShownFrame[] {
  return frames.flatMap((frame) => {
    const own = new Set(frame.rows);
    const panels = nodes.filter(
      ({ row, sort, fold }) =>
        own.has(row) && sort !== "act" && (!fold || (fold.id !== frame.id && fold.rows.every((each) => own.has(each)))),
    );
    const { y, height, ...across } = grown(around(panels.flatMap(({ id }) => boxes.get(id) ?? [])), FRAME_MARGIN);
    return panels.length > 0
      ? { frame, panels, box: { ...across, y: y - FRAME_TITLE, height: height + FRAME_TITLE } }
      : [];
  });
}

/** A note never covers a card, and is folded away with its beat. */
function notesIn(
  { panelOf }: StoryChart,
  { boxes, courses }: Layout,
  notes: Table<StickyNote> = {},
): Pick<Scene, "notes" | "tethers"> {
  const placed = new Map<Id, Box>();
  const tethers: Corner[][] = [];
  const all = rows(notes);
  const taken = all.length > 0 ? [...boxes.values(), ...[...courses.values()].flatMap(({ label }) => label ?? [])] : [];
  for (const [id, { beside = "", offset }] of all) {
    const panel = panelOf.get(beside);
    const anchor = boxes.get(panel?.id ?? START);
    if (!anchor || panel?.fold) continue;
    const [x, y] = offset ?? [anchor.width + CELL_GAP, 0];
    const box = clearOf({ x: anchor.x + x, y: anchor.y + y, width: CELL_WIDTH, height: NOTE_HEIGHT }, taken);
    placed.set(id, box);
    taken.push(box);
    // Along the gap above them, so that it is not hidden by whatever stands between.
    const level = Math.min(box.y, anchor.y) - 10;
    tethers.push([
      [box.x + 20, box.y],
      [box.x + 20, level],
      [anchor.x + anchor.width - 20, level],
      [anchor.x + anchor.width - 20, anchor.y],
    ]);
  }
  return { notes: placed, tethers };
}

/** There is no scene until it has first been laid out. */
export function useScene(shape: Shape, viewName: string, room: Room): { scene?: Scene; isBusy: boolean } {
  const { id, arc } = shape;
  const folds = useFolds(shape);
  const places = useArranged(id, "places");
  const notes = useArranged(id, "notes");
  const ownFrames = useArranged(id, "frames");
  const columns = useArranged(id, "columns");
  // Complete rewrites the story as a whole, so the rows are filled afresh after it too.
  const added = useMemo(() => arc.beats.filter(isPlanners).length, [arc]);
  const name = `${viewName} ${useView((view) => view.tidyings)} ${added}`;
  const chart = useMemo(() => {
    const frames = rows(ownFrames ?? {}).map(([key, frame]) => framed(arc, key, frame));
    return { ...chartOf(arc, folds, frames), frames };
  }, [arc, folds, ownFrames]);
  const { shown, isBusy } = useLayout(chart, { name, room, columns, places });
  const scene = useMemo((): Scene | undefined => {
    if (!shown) return undefined;
    const { layout } = shown;
    const frames = framesIn(shown.chart, layout, shown.chart.frames);
    const stuck = notesIn(shown.chart, layout, notes);
    const bounds = around([layout.bounds, ...frames.map(({ box }) => box), ...stuck.notes.values()]);
    return {
      ...layout,
      bounds,
      chart: shown.chart,
      columns: shown.columns,
      edition: shown.edition,
      ...stuck,
      frames,
    };
  }, [shown, notes]);
  return { scene, isBusy };
}

export function panelWith({ chart }: Scene, id: Id): Panel | undefined {
  const holds = ({ sort, beats }: Panel): boolean =>
    sort !== "act" && beats.some(({ cards }) => cards.some((card) => card.id === id));
  return chart.panelOf.get(id) ?? chart.nodes.find((panel) => panel.id === id || holds(panel));
}

/** The boxes of a panel's cards, by their ids, and of its condition, by its beat's. */
export function cardBoxes({ boxes }: Layout, panel: Panel): [Id, Box][] {
  const box = boxes.get(panel.id);
  const { sort, beat } = panel;
  return box && beat && sort === "beat"
    ? cellsIn(panel, box).map((cell, i) => [(beat.cards.at(i) ?? beat).id, cell])
    : [];
}

/** Of a card's or a beat's panel, a way's label, a note or a frame. */
export function boxOf(scene: Scene, id: string): Box | undefined {
  const own =
    scene.notes.get(id) ?? scene.courses.get(id)?.label ?? scene.frames.find(({ frame }) => frame.id === id)?.box;
  const panel = own ? undefined : panelWith(scene, id);
  return own ?? scene.boxes.get(panel?.id ?? "");
}
