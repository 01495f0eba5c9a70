/** Colours the rows that are in sight, by the same reading that makes the arc. */
import type { Range } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { readRow } from "../../../engine/conversation/read-row";
import type { SpanKind } from "../../../engine/conversation/statement";

/** The browser checks the spelling of these, and of the words between the spans. */
const PROSE: SpanKind[] = ["note", "act"];

const markFor = (kind: SpanKind | "braces"): Decoration =>
  Decoration.mark({
    class: `text-${kind}`,
    attributes: kind === "braces" || PROSE.includes(kind) ? {} : { spellcheck: "false" },
  });

function decorationsOf({ state: { doc }, viewport }: EditorView): DecorationSet {
  const ranges: Range<Decoration>[] = [];
  for (let number = doc.lineAt(viewport.from).number; number <= doc.lineAt(viewport.to).number; number++) {
    const { from: start, text } = doc.line(number);
    const { spans, indent, statements } = readRow(text);
    const attributes = { dir: "auto", style: `--indent: ${indent}`, "data-sort": statements.at(0)?.sort ?? "" };
    ranges.push(Decoration.line({ attributes }).range(start));
    for (const { kind, from, to } of spans) ranges.push(markFor(kind).range(start + from, start + to));
    for (const { 0: braces, index } of text.matchAll(/(?<!\\)\{(?:[^{}]|\{[^{}]*\})*\}/g))
      ranges.push(markFor("braces").range(start + index, start + index + braces.length));
  }
  return Decoration.set(ranges, true);
}

export const highlighting = ViewPlugin.define(
  (view) => ({
    decorations: decorationsOf(view),
    update(update: ViewUpdate): void {
      if (update.docChanged || update.viewportChanged) this.decorations = decorationsOf(update.view);
    },
  }),
  { decorations: ({ decorations }) => decorations },
);
