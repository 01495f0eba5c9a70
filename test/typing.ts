/** Writing an arc as text, one edit after another, as the studio does. */
import { textOf } from "../src/engine/conversation/arc-text";
import { withText } from "../src/engine/conversation/edit";
import { remarksOnText } from "../src/engine/conversation/remarks";
import { idSource } from "../src/engine/model/ids";
import { talk } from "./writing";

const newId = idSource("new", []);

export function writerOn(start = talk, id = "main") {
  const project = { ...start, arcs: { [id]: { label: "Main", order: 1, beats: [] }, ...start.arcs } };
  const writer = {
    project,
    typed: { ...textOf(project, project.arcs[id]), made: [] },
    get arc() {
      return writer.project.arcs[id];
    },
    get cards() {
      return writer.arc.beats.flatMap(({ cards }) => cards);
    },
    get lines() {
      return writer.cards.flatMap(({ lines = [] }) => lines);
    },
    /** As it is after a reload. */
    get printed() {
      return textOf(writer.project, writer.arc).text;
    },
    get remarks() {
      return remarksOnText(writer.project, writer.typed);
    },
    type(text) {
      return Object.assign(writer, withText(writer.project, id, writer.typed, text, newId));
    },
    replace: (from, to) => writer.type(writer.typed.text.replace(from, to)),
  };
  return writer;
}

export const written = (text, project = talk) => writerOn(project).type(text);
