/** Changes the code in a text's braces, and keeps the rest to the letter. */
import { type Branch, type Code, hasBraces, literal, type Piece, piecesIn, type Span } from "./braces";

export interface Rewording {
  /** Each answers with the new code, or with undefined if it names something that is gone. */
  value(code: string): string | undefined;
  condition(code: string): string | undefined;
  /** The plain words that are left of a name or a value that is gone. */
  remains(code: string): string;
}

/** Where a condition is gone, its text is always said. Where what a plural or a select went by is gone, `other` is. */
export function reworded(text: string, edit: Rewording): string {
  if (!hasBraces(text)) return text;
  function spliced({ from, to }: Span, changes: [Span, string][]): string {
    const ends = [from, ...changes.map(([span]) => span.to)];
    return (
      changes.map(([span, next], i) => text.slice(ends[i], span.from) + next).join("") + text.slice(ends.at(-1), to)
    );
  }
  /** `lost` is what stands for the `#` of a plural that is gone. */
  function within({ pieces, ...span }: Omit<Branch, "key">, lost?: string): string {
    return spliced(
      span,
      pieces.map((piece) => [piece, rewritten(piece, lost)]),
    );
  }
  const remains = ({ text: code }: Code): string => literal(edit.remains(code));
  function rewritten(piece: Piece, lost: string | undefined): string {
    if (piece.type === "text" || piece.type === "count") return (piece.type === "count" && lost) || spliced(piece, []);
    const isCounted = piece.type === "plural" || piece.type === "selectordinal";
    const branches = "branches" in piece ? piece.branches : [];
    const inner = (): [Span, string][] =>
      branches.map((branch) => [branch, within(branch, isCounted ? undefined : lost)]);
    if (!("code" in piece)) return spliced(piece, inner());
    const code = piece.type === "if" ? edit.condition(piece.code.text) : edit.value(piece.code.text);
    if (code !== undefined) return spliced(piece, [[piece.code, code], ...inner()]);
    const kept = branches.find(({ key }) => key === "other") ?? branches.at(0);
    return kept ? within(kept, isCounted ? remains(piece.code) : lost) : remains(piece.code);
  }
  return within({ from: 0, to: text.length, pieces: piecesIn(text) });
}
