/** Indents each new row to where it most likely belongs. */
import type { EditorState, Line, Text, TransactionSpec } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { INDENT } from "../../../engine/conversation/print";
import { readRow } from "../../../engine/conversation/read-row";
import { beginsWay } from "../../../engine/conversation/statement";

const spacesOf = (text: string): string => text.slice(0, text.length - text.trimStart().length);

/** The nearest row above that is indented by no more than `most`. */
function rowAbove(doc: Text, { number }: Line, most: number): string | undefined {
  for (let above = number - 1; above > 0; above--) {
    const { text } = doc.line(above);
    const { indent, statements } = readRow(text);
    if (statements.length > 0 && statements[0].sort !== "note" && indent <= most) return text;
  }
  return undefined;
}

/** Deeper after an option, and back out after a jump, since nothing can follow that. */
export function newRow(view: EditorView): boolean {
  const { doc, selection } = view.state;
  const { from, to } = selection.main;
  const line = doc.lineAt(from);
  const before = doc.sliceString(line.from, from);
  const { indent, statements } = readRow(before);
  const [first] = statements;
  const opens = statements.length === 1 && beginsWay(first);
  const closes =
    statements.length > 0 &&
    !beginsWay(first) &&
    first.when === undefined &&
    statements.some(({ sort }) => ["jump", "end", "return"].includes(sort));
  const own = spacesOf(before);
  const spaces = opens ? own + INDENT : closes ? spacesOf(rowAbove(doc, line, indent - 1) ?? "") : own;
  const end = to + spacesOf(doc.sliceString(to, doc.lineAt(to).to)).length;
  const isAtStart = statements.length === 0 && end < doc.lineAt(to).to;
  const start = statements.length === 0 ? line.from : from;
  const insert = `\n${isAtStart ? spacesOf(line.text) : spaces}`;
  view.dispatch({
    changes: { from: start, to: end, insert },
    selection: { anchor: start + insert.length },
    scrollIntoView: true,
    userEvent: "input",
  });
  return true;
}

/** What the start of a row becomes once it says what the row is. */
function realigned({ doc }: EditorState, line: Line, typed: string): string | undefined {
  const words = typed.trimStart();
  const { indent } = readRow(typed);
  if (words === "== " || words === "# ") return words;
  // As in ink, a doubled sign begins an option within an option.
  if (/^([*+%])\1 $/.test(words)) return spacesOf(typed) + words.slice(1);
  const sorts = /^[*+%] $/.test(words) ? ["option", "storylet"] : words === "[else" ? ["branch"] : [];
  const fits = (row = ""): boolean => readRow(row).statements.some(({ sort }) => sorts.includes(sort));
  const beside = rowAbove(doc, line, indent) ?? "";
  const isConditional = words === "[else" && readRow(beside).statements.at(0)?.when !== undefined;
  const outer = rowAbove(doc, line, indent - 1);
  return outer !== undefined && fits(outer) && !(readRow(beside).indent === indent && (fits(beside) || isConditional))
    ? spacesOf(outer) + words
    : undefined;
}

/** An option steps out beside the one above it, an [else] beside its [if], and a label to the margin. */
export const realigning = EditorView.inputHandler.of((view, from, to, text) => {
  const line = view.state.doc.lineAt(from);
  if (view.composing || to !== line.to || from - line.from > 400) return false;
  const typed = view.state.sliceDoc(line.from, from) + text;
  const insert = typed.trimStart().length <= "[else".length ? realigned(view.state, line, typed) : undefined;
  if (insert === undefined || insert === typed) return false;
  const change: TransactionSpec = {
    changes: { from: line.from, to, insert },
    selection: { anchor: line.from + insert.length },
  };
  view.dispatch(change, { userEvent: "input.type" });
  return true;
});
