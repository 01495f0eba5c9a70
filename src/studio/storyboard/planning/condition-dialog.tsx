import { Sparkles } from "lucide-react";
import { type ReactNode, useState } from "react";
import { branches, endRow } from "../../../engine/model/arcs";
import { addBeat } from "../../../engine/model/branch-edits";
import { setCondition } from "../../../engine/model/card-edits";
import { editBoard, nextRow, revealBeat } from "../../commands/board-edits";
import { useWorld } from "../../document/derived";
import { SingleCondition } from "../../forms/conditions";
import { faultIn } from "../../forms/faults";
import { completeStory } from "../../jobs/planning";
import { currentStory, selectedBeat, selectedRow } from "../../jobs/story";
import { Modal } from "../../ui/modal";
import { openDialog } from "../../view/view";

/** Edits the selected beat's condition, or with `isNew`, adds one after the selection. */
export function ConditionDialog({ isNew = false }: { isNew?: boolean }): ReactNode {
  const context = { setting: useWorld(), names: [] };
  const [[beat, row]] = useState(() => [isNew ? undefined : selectedBeat(), selectedRow()] as const);
  const [text, setText] = useState(beat?.until ?? "");
  const [refused, setRefused] = useState<string>();
  // The buttons are never disabled, since the text that is being typed arrives only when one is pressed.
  function save(): boolean {
    const until = text.trim();
    if (faultIn(context, text)) {
      setRefused(text);
      return false;
    }
    const { arc } = currentStory();
    const at = row === undefined && !branches(arc) ? endRow(arc) : nextRow();
    const id = editBoard(beat ? "Edit condition" : "Add condition", (board) =>
      beat ? setCondition(board, beat.id, until) : addBeat(board, at, { until }),
    );
    openDialog(undefined);
    revealBeat(id ?? "");
    return true;
  }
  return (
    <Modal title="A condition to reach" className="wide" onClose={() => openDialog(undefined)}>
      <p className="muted">Say what must be so by this beat, and leave how to the planner.</p>
      <SingleCondition title="Condition" adding="Add a statement" context={context} text={text} onChange={setText} />
      {refused === text && (
        <p className="note error" role="alert">
          {text.trim() ? "The condition has to be mended first." : "It needs a condition."}
        </p>
      )}
      <div className="actions">
        <button className="button outlined" onClick={save}>
          {beat ? "Save" : row === undefined ? "Add as the ending" : `Add after beat ${row + 1}`}
        </button>
        <button className="button primary" onClick={() => save() && completeStory()}>
          <Sparkles size={15} aria-hidden /> Find what leads to it
        </button>
      </div>
    </Modal>
  );
}
