import { StickyNote, X } from "lucide-react";
import type { ReactNode } from "react";
import { useShallow } from "zustand/shallow";
import { type Id, lookup, rows } from "../../engine/model/ids";
import { removeStuck, writeNote } from "../commands/arranging";
import { useDocument } from "../document/document";
import { IconButton, TextArea } from "../forms/fields";

export function NoteText({ arc, id }: { arc: Id; id: Id }): ReactNode {
  const text = useDocument(({ project }) => lookup(lookup(project.boards, arc)?.notes, id)?.text);
  return (
    <TextArea
      label="Sticky note"
      placeholder="A note for the authors"
      className="sticky-text nodrag nopan nowheel nokey"
      caret={`note ${id}`}
      value={text}
      onChange={(next) => writeNote(id, next)}
    />
  );
}

/** The notes beside a beat, or without one beside the start, as the outline lists them. */
export function StickyNotes({ arc, beside }: { arc: Id; beside?: Id }): ReactNode {
  const ids = useDocument(
    useShallow(({ project }) =>
      rows(lookup(project.boards, arc)?.notes ?? {}).flatMap(([id, note]) => (note.beside === beside ? id : [])),
    ),
  );
  return ids.map((id) => (
    <div key={id} className="note remark listed-note">
      <StickyNote size={13} aria-hidden />
      <NoteText arc={arc} id={id} />
      <IconButton label="Delete the sticky note" onClick={() => removeStuck("notes", id)}>
        <X size={12} aria-hidden />
      </IconButton>
    </div>
  ));
}
