import { Sparkles } from "lucide-react";
import { type ReactNode, useState } from "react";
import { asChain } from "../../../engine/model/arcs";
import { addBeat } from "../../../engine/model/branch-edits";
import { setCondition } from "../../../engine/model/card-edits";
import { SingleCondition } from "../../forms/conditions";
import { faultIn } from "../../forms/faults";
import { editBoard, nextRow, revealBeat, selectedBeat, selectedRow } from "../../store/board-edits";
import { currentStory, useWorld } from "../../store/derived";
import { completeStory } from "../../store/planning";
import { openDialog } from "../../store/view";
import { Modal } from "../../ui/modal";

/** Edits the selected beat's condition, or with `isNew`, adds one after the selection. */
export function ConditionDialog({ isNew = false }: { isNew?: boolean }): ReactNode {
  const context = { setting: useWorld(), names: [] };
  const [[beat, row]] = useState(() => [isNew ? undefined : selectedBeat(), selectedRow()] as const);
  const [text, setText] = useState(beat?.until ?? "");
  function save(): void {
    const until = text.trim();
    const end = asChain(currentStory().arc)?.chain.beats.length;
    const at = row === undefined ? (end ?? nextRow()) : nextRow();
    const id = editBoard(beat ? "Edit condition" : "Add condition", (board) =>
      beat ? setCondition(board, beat.id, until) : addBeat(board.arc, at, { until }),
    );
    openDialog(undefined);
    revealBeat(id ?? "");
  }
  const isFaulty = faultIn(context, text) !== undefined;
  return (
    <Modal title="A condition to reach" className="wide" onClose={() => openDialog(undefined)}>
      <p className="muted">Say what must be so by this beat, and leave how to the planner.</p>
      <SingleCondition title="Condition" adding="Add a statement" context={context} text={text} onChange={setText} />
      <div className="actions">
        <button className="button outlined" disabled={isFaulty} onClick={save}>
          {beat ? "Save" : row === undefined ? "Add as the ending" : `Add after beat ${row + 1}`}
        </button>
        <button className="button primary" disabled={isFaulty} onClick={() => [save(), completeStory()]}>
          <Sparkles size={15} aria-hidden /> Find what leads to it
        </button>
      </div>
    </Modal>
  );
}
