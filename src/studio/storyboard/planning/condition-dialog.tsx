import { type ReactNode, useState } from "react";
import { setCondition } from "../../../engine/model/card-edits";
import { SingleCondition } from "../../forms/conditions";
import { faultIn } from "../../forms/faults";
import { editBoard, selectedBeat } from "../../store/board-edits";
import { useWorld } from "../../store/derived";
import { openDialog, useView } from "../../store/view";
import { Modal } from "../../ui/modal";

/** Edits the selected beat's condition, or adds one as the ending. */
export function ConditionDialog(): ReactNode {
  const context = { setting: useWorld(), names: [] };
  const [beat] = useState(selectedBeat);
  const [text, setText] = useState(beat?.until ?? "");
  function save(): void {
    const id =
      editBoard(beat ? "Edit condition" : "Add condition", (board) => setCondition(board, beat?.id, text.trim())) ?? "";
    useView.setState({ dialog: undefined, selection: { type: "beat", id }, reveal: { id } });
  }
  return (
    <Modal title="A condition to reach" className="wide" onClose={() => openDialog(undefined)}>
      <p className="muted">Say what must be so by this beat, and leave how to the planner.</p>
      <SingleCondition title="Condition" adding="Add a statement" context={context} text={text} onChange={setText} />
      <div className="actions">
        <button className="button primary" disabled={faultIn(context, text) !== undefined} onClick={save}>
          {beat ? "Save" : "Add as the ending"}
        </button>
      </div>
    </Modal>
  );
}
