/** The words that are stuck on the boards. Only the search reads them, so they are no part of the walk that games carry. */
import { withStuck } from "../model/arrangements";
import { rows } from "../model/ids";
import type { Project } from "../model/project";
import type { Text } from "./texts";

export function mapBoardTexts(project: Project, visit: (text: Text) => string): Project {
  let next = project;
  for (const [arc, { notes = {}, frames = {} }] of rows(project.boards ?? {})) {
    for (const [id, note] of rows(notes)) {
      const text = visit({ text: note.text, sort: "sticky note", place: `boards.${arc}.notes.${id}` });
      if (text !== note.text) next = withStuck(next, arc, "notes", id, { ...note, text });
    }
    for (const [id, frame] of rows(frames)) {
      const label = visit({ text: frame.label, sort: "frame", place: `boards.${arc}.frames.${id}` });
      if (label !== frame.label) next = withStuck(next, arc, "frames", id, { ...frame, label });
    }
  }
  return next;
}
