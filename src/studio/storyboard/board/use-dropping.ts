/** What is dragged in from the palette, and lines that are drawn out of a beat or led elsewhere. */
import { useReactFlow } from "@xyflow/react";
import type { RefCallback } from "react";
import { DRAFT } from "../../../engine/logic/script";
import type { Id } from "../../../engine/model/ids";
import { contains, grown } from "../../../layout/boxes";
import type { Corner } from "../../../layout/path";
import { addDraft, addEvent, addPiece, type Piece, PIECES, type Where } from "../../commands/adding";
import { drawLine } from "../../commands/board-edits";
import { branchOff, join, leadElsewhere } from "../../commands/ways";
import { type Cargo, type Pointer, useDropZone, type Verdict } from "../../ui/drag";
import { showMark } from "./drop-marker";
import type { Visible } from "./nodes";
import type { Panel } from "./panels";
import { cardBoxes, panelWith, type Scene } from "./scene";
import { describeTarget, lineAfter, onTail, panelAt, tailOf, type Target, targetAt } from "./targets";

/** How far from a line an event may be dropped. Further off, it goes at the nearest open end. */
const EVENT_REACH = 60;

/** What a drop would do, and that in words. Without `run`, it is refused. */
interface Outcome {
  text: string;
  run?: () => void;
}

export function markTarget(target: Target | undefined): void {
  showMark(target && (target.type === "line" ? { corners: target.corners } : { bar: target.mark }));
}

export const whereOn = (target: Target): Where =>
  target.type === "line" ? target.lead : { type: "beat", beat: target.panel.id, column: target.column };

const nameOf = ({ sort, row, fold }: Panel): string =>
  fold ? `“${fold.label}”` : sort === "act" ? "this act" : sort === "end" ? "this ending" : `beat ${row + 1}`;

function nearestEnd(scene: Scene, point: Corner): Target | undefined {
  const ends = scene.chart.nodes.filter(({ tail }) => tail);
  const visible = { panels: ends, lines: [] };
  return targetAt(scene, visible, point, { reach: Infinity }) ?? (ends[0] && onTail(scene, ends[0]));
}

function dropEvent(scene: Scene, visible: Visible, { id, cast }: Cargo, point: Corner): Outcome {
  const addAt = (where: Where) => (): void => (id === DRAFT ? addDraft(where) : addEvent(id, where, cast));
  const target = targetAt(scene, visible, point, { reach: EVENT_REACH }) ?? nearestEnd(scene, point);
  markTarget(target);
  if (target) return { text: describeTarget(scene, target), run: addAt(whereOn(target)) };
  const last = scene.chart.nodes.filter(({ sort }) => sort === "end");
  const line = last.length === 1 ? scene.chart.lines.find(({ to }) => to === last[0].id) : undefined;
  if (line) return { text: "A new beat before the ending", run: addAt(line.lead) };
  return { text: "Drop it on a line, or on a beat." };
}

function dropPiece(scene: Scene, visible: Visible, piece: Piece, point: Corner): Outcome {
  const panel = panelAt(scene, visible, point);
  const last = panel?.sort === "beat" && !panel.tail ? panel.beats.at(-1) : undefined;
  if (piece === "ending" && last && last.ending === undefined && !last.returns) {
    showMark({ outline: scene.boxes.get(panel?.id ?? "") });
    return { text: "A choice: go on, or end here", run: () => addPiece(piece, { type: "branch", beat: last.id }) };
  }
  const target =
    (panel?.sort === "beat"
      ? lineAfter(scene, panel)
      : targetAt(scene, visible, point, { isWhole: true, reach: EVENT_REACH })) ??
    (panel ? undefined : nearestEnd(scene, point));
  markTarget(target);
  if (target?.type !== "line") return { text: "Drop it on a line." };
  return {
    text: describeTarget(scene, target).replace("A new beat", PIECES[piece]),
    run: () => addPiece(piece, target.lead),
  };
}

/** Marks a line from a point to the pointer, and the panel that it would lead to. */
function aimLine(scene: Scene, visible: Visible, from: Corner | undefined, point: Corner): Panel | undefined {
  const panel = panelAt(scene, visible, point);
  const box = scene.boxes.get(panel?.id ?? "");
  showMark({ corners: from && [from, point], isDrawn: true, outline: box && grown(box, 6) });
  return panel;
}

/** The beat at which a line to a panel arrives. An ending that is part of a beat has no way in of its own. */
function entryOf(scene: Scene, panel: Panel): Id | undefined {
  if (panel.sort === "start") return scene.chart.nodes.at(1)?.beats[0].id;
  return panel.sort === "end" && panel.id !== panel.beat?.id ? undefined : panel.beats[0].id;
}

const NO_WAY_IN = { text: "This ending is part of its beat. Lead to that, or to an ending of its own." };

function dropLink(scene: Scene, visible: Visible, beat: Id, point: Corner): Outcome {
  const own = scene.chart.panelOf.get(beat);
  const box = scene.boxes.get(own?.id ?? "");
  const panel = aimLine(scene, visible, box && tailOf(box)[0], point);
  const isChoice = own?.tail === undefined;
  if (!panel) return { text: isChoice ? "A new way, as a choice" : "A new beat", run: () => branchOff(beat) };
  const to = entryOf(scene, panel);
  if (to === undefined) return NO_WAY_IN;
  if (panel === own && !isChoice) return { text: "It would never get out of this beat." };
  return { text: `${isChoice ? "A choice that leads" : "Go on"} to ${nameOf(panel)}`, run: () => join(beat, to) };
}

function dropEnd(scene: Scene, visible: Visible, id: string, point: Corner): Outcome {
  const line = scene.chart.lines.find((each) => each.id === id);
  const { corners = [], label } = scene.courses.get(id) ?? {};
  const panel = aimLine(scene, visible, label ? tailOf(label)[0] : corners.at(0), point);
  if (!line || !panel) return { text: "Drop it on the beat that it should lead to." };
  const to = entryOf(scene, panel);
  return to === undefined ? NO_WAY_IN : { text: `Lead to ${nameOf(panel)}`, run: () => leadElsewhere(line.lead, to) };
}

function dropTie(scene: Scene, visible: Visible, card: Id, point: Corner): Outcome {
  const own = panelWith(scene, card);
  const [, from] = (own && cardBoxes(scene, own).find(([id]) => id === card)) ?? [];
  const panel = panelAt(scene, visible, point);
  const [other, box] =
    (panel && cardBoxes(scene, panel).find(([id, cell]) => id !== panel.id && contains(cell, point))) ?? [];
  showMark({ corners: from && [[from.x + from.width, from.y + from.height], point], isDrawn: true, outline: box });
  if (other === undefined || other === card) return { text: "Drop it on another card." };
  return panel === own
    ? { text: "It stops when the first one finishes", run: () => drawLine(card, other, "ends") }
    : { text: "It must come later", run: () => drawLine(card, other, "after") };
}

const isPiece = (id: string): id is Piece => Object.hasOwn(PIECES, id);

export function useDropping(scene: Scene | undefined, visible: Visible): RefCallback<Element> {
  const flow = useReactFlow();
  function outcomeOf(id: string, pointer: Pointer, cargo: Cargo): Outcome {
    const { type } = cargo;
    const { x, y } = flow.screenToFlowPosition(pointer);
    if (!scene) return { text: "The board is still being laid out." };
    if (type === "piece" && isPiece(id)) return dropPiece(scene, visible, id, [x, y]);
    if (type === "event") return dropEvent(scene, visible, cargo, [x, y]);
    const drop = type === "link" ? dropLink : type === "end" ? dropEnd : dropTie;
    return drop(scene, visible, id, [x, y]);
  }
  return useDropZone({
    accepts: ["event", "piece", "link", "end", "tie"],
    over(...drag): Verdict {
      const { text, run } = outcomeOf(...drag);
      return { text, fits: run !== undefined };
    },
    leave: () => showMark(),
    drop(...drag) {
      const { run } = outcomeOf(...drag);
      showMark();
      run?.();
    },
  });
}
