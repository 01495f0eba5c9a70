/** Sticky notes and frames. */
import type { NodeProps } from "@xyflow/react";
import { ChevronsDownUp, GripHorizontal, X } from "lucide-react";
import type { ReactNode } from "react";
import { lookup } from "../../../engine/model/ids";
import { nameFrame, removeStuck } from "../../commands/arranging";
import { foldKey } from "../../document/folds";
import { IconButton, TextField } from "../../forms/fields";
import { select, toggleFold, useView } from "../../view/view";
import { NoteText } from "../sticky-notes";
import { useArranged } from "../use-folds";
import type { FrameNodeType, NoteNodeType } from "./nodes";

const useIsSelected = (type: "note" | "frame", id: string): boolean =>
  useView(({ selection }) => selection.type === type && selection.id === id);

export function NoteNode({ data: { arc, note } }: NodeProps<NoteNodeType>): ReactNode {
  const isSelected = useIsSelected("note", note);
  const choose = (): void => select({ type: "note", id: note });
  return (
    <div className="sticky" data-selected={isSelected}>
      <div className="zoom-face">
        <div className="row board-grip" onClick={choose}>
          <button className="grow nokey" data-stop aria-label="Select the sticky note" aria-pressed={isSelected}>
            <GripHorizontal size={14} aria-hidden />
          </button>
          <IconButton label="Delete the sticky note" onClick={() => removeStuck("notes", note)}>
            <X size={12} aria-hidden />
          </IconButton>
        </div>
        <NoteText arc={arc} id={note} />
      </div>
    </div>
  );
}

export function FrameNode({ data: { arc, frame } }: NodeProps<FrameNodeType>): ReactNode {
  const label = lookup(useArranged(arc, "frames"), frame)?.label;
  const isSelected = useIsSelected("frame", frame);
  return (
    <div className="frame" data-selected={isSelected}>
      <div className="frame-title">
        <div className="zoom-face row nokey">
          <button
            aria-label="Select the frame"
            aria-pressed={isSelected}
            onClick={() => select({ type: "frame", id: frame })}
          >
            <GripHorizontal size={14} aria-hidden />
          </button>
          <TextField
            isName
            caret={`frame ${frame}`}
            label="The frame's name"
            className="name nodrag"
            value={label}
            onChange={(next) => nameFrame(frame, next)}
          />
          <IconButton label="Fold the frame" onClick={() => toggleFold(foldKey(arc, { sort: "frame", id: frame }))}>
            <ChevronsDownUp size={13} aria-hidden />
          </IconButton>
          <IconButton label="Remove the frame" onClick={() => removeStuck("frames", frame)}>
            <X size={13} aria-hidden />
          </IconButton>
        </div>
      </div>
    </div>
  );
}
