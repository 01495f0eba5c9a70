/**
 * The braces in a line, a choice or a card's words, as they are written. Reading never fails: a fault is a piece too.
 *
 * {ann} {gold(ann) + 1}      a name, or a value
 * {if CONDITION: a | b}      conditional text
 * {a|b} {&a|b} {~a|b} {!a|b} variations
 * {gold, plural, one {# coin} other {# coins}}, and likewise selectordinal and select
 */
import { tryParsing } from "../logic/parse";
import { LIMITS } from "../model/limits";

export interface Span {
  from: number;
  to: number;
}

/** A name, an expression or a condition. */
export interface Code extends Span {
  text: string;
}

export interface Branch extends Span {
  /** Of a plural or a select: the case that it is for. */
  key: string;
  pieces: Piece[];
}

export type Order = "stopping" | "cycle" | "shuffle" | "once";
export type Form = "plural" | "selectordinal" | "select";

export type Piece = Span &
  (
    | { type: "text"; text: string }
    /** A `#` within a plural. */
    | { type: "count" }
    | { type: "insert"; code: Code }
    | { type: "if" | Form; code: Code; branches: Branch[] }
    | { type: "variation"; order: Order; branches: Branch[] }
    /** Its first branch is what can be saved of it. */
    | { type: "fault"; reason: string; branches: Branch[] }
  );

const ORDERS: Partial<Record<string, Order>> = { "&": "cycle", "~": "shuffle", "!": "once" };
const FORMS = ["plural", "selectordinal", "select"] as const;
const FORM_HEAD = /,\s*(plural|selectordinal|select)\s*(,|$)/;
const MOST_COLONS = 10;

/** So that the text is shown as it is. A backslash is only doubled where it would escape something. */
export const literal = (text: string, signs = "{}"): string =>
  text.replace(/(\\*)([{|}]?)/g, (all, slashes: string, sign: string) =>
    sign === "" ? all : slashes + slashes + (signs.includes(sign) ? "\\" : "") + sign,
  );

interface Within {
  depth: number;
  /** The signs that end it. */
  ends: string;
  isCounted: boolean;
}

class Reader {
  private at = 0;

  constructor(private readonly source: string) {}

  private match(pattern: RegExp): string {
    pattern.lastIndex = this.at;
    return pattern.exec(this.source)?.[0] ?? "";
  }

  private code(from: number, written: string): Code {
    const start = from + written.length - written.trimStart().length;
    const text = written.trim();
    return { from: start, to: start + text.length, text };
  }

  private fault(from: number, reason: string, branches: Branch[] = []): Piece {
    return { type: "fault", from, to: this.at, reason, branches };
  }

  /** Up to the next sign that means something here. */
  private text({ ends, isCounted }: Within): Piece {
    const { source } = this;
    const from = this.at;
    const signs = `{}${ends}${isCounted ? "#" : ""}`;
    let text = "";
    while (this.at < source.length && !signs.includes(source[this.at])) {
      const run = this.match(/\\+|[^\\{|}#]+|[|#]/y);
      const next = source.at((this.at += run.length));
      const escapes = run[0] === "\\" && next !== undefined && `|${signs}`.includes(next);
      text += escapes ? run.slice(0, run.length / 2) : run;
      if (escapes && run.length % 2 === 1) text += source[this.at++];
    }
    return { type: "text", from, to: this.at, text };
  }

  pieces(within: Within): Piece[] {
    const { source } = this;
    const pieces: Piece[] = [];
    while (this.at < source.length && !within.ends.includes(source[this.at])) {
      const from = this.at;
      if (source[from] === "{") pieces.push(this.group(within));
      else if (source[from] === "}")
        pieces.push(this.fault(this.at++, "This } has no {. Write \\} for the sign itself."));
      else if (source[from] === "#" && within.isCounted) pieces.push({ type: "count", from, to: ++this.at });
      else pieces.push(this.text(within));
    }
    return pieces;
  }

  private closed(from: number, piece: Exclude<Piece, { type: "text" | "count" | "insert" }>): Piece {
    if (this.source[this.at] === "}") return { ...piece, to: ++this.at };
    return this.fault(from, "This { is never closed. Write \\{ for the sign itself.", piece.branches);
  }

  /** The spaces round each are not part of it. */
  private alternatives(within: Within): Branch[] {
    const branches: Branch[] = [];
    do {
      this.at += Number(branches.length > 0);
      const from = (this.at += this.match(/\s*/y).length);
      const pieces = this.pieces({ ...within, ends: "|}" });
      const last = pieces.at(-1);
      const spaces = last?.type === "text" ? last.text.length - last.text.trimEnd().length : 0;
      if (last?.type === "text") Object.assign(last, { text: last.text.trimEnd(), to: last.to - spaces });
      branches.push({ key: "", from, to: this.at - spaces, pieces });
    } while (this.source[this.at] === "|");
    return branches;
  }

  private cases(from: number, type: Form, code: Code, within: Within): Piece {
    const branches: Branch[] = [];
    const inner = { ...within, ends: "}", isCounted: within.isCounted || type !== "select" };
    for (let head = this.match(/\s*[^\s{|}]+\s*\{/y); head; head = this.match(/\s*[^\s{|}]+\s*\{/y)) {
      const start = (this.at += head.length);
      const pieces = this.pieces(inner);
      branches.push({ key: head.slice(0, -1).trim(), from: start, to: this.at, pieces });
      this.at = Math.min(this.source.length, this.at + 1);
    }
    const hasLeftovers = this.alternatives(within).some(({ pieces }) => pieces.length > 0);
    const example = type === "select" ? "female {she} other {he}" : "one {# coin} other {# coins}";
    const reason = `Write each case with its words in braces, as in {${code.text}, ${type}, ${example}}.`;
    const piece = { from, to: from, branches };
    return this.closed(from, hasLeftovers ? { ...piece, type: "fault", reason } : { ...piece, type, code });
  }

  /** A condition may have colons of its own, as in `some k: key (…)`. */
  private conditional(from: number, head: string, within: Within): Piece {
    const colons = [...head.matchAll(/:/g)].slice(0, MOST_COLONS).map(({ index }) => index);
    const start = head.indexOf("if") + 2;
    const colon = colons.find((each) => tryParsing(head.slice(start, each))) ?? colons[0];
    const code = this.code(this.at + start, head.slice(start, colon));
    this.at += colon + 1;
    const piece = { from, to: from, branches: this.alternatives(within) };
    const reason = "It can have two texts: one for when the condition holds, and one for when it does not.";
    return this.closed(
      from,
      piece.branches.length > 2 ? { ...piece, type: "fault", reason } : { ...piece, type: "if", code },
    );
  }

  private group(outer: Within): Piece {
    const from = this.at++;
    const within = { ...outer, depth: outer.depth + 1 };
    if (within.depth > LIMITS.braces) {
      this.at = this.source.length;
      return this.fault(from, `Braces are nested more than ${LIMITS.braces} deep.`);
    }
    const head = this.match(/[^{|}\\]*/y);
    const form = FORM_HEAD.exec(head);
    const type = FORMS.find((each) => each === form?.[1]);
    if (form && type) {
      const code = this.code(this.at, head.slice(0, form.index));
      this.at += form.index + form[0].length;
      return this.cases(from, type, code, within);
    }
    const order = ORDERS[head[0]];
    const isValue = this.source[this.at + head.length] === "}" && !order;
    if (/^\s*if\s[^:]*:/.test(head) && !(isValue && /\bthen\b[^:]*'[^]*\belse\b/.test(head)))
      return this.conditional(from, head, within);
    if (isValue) return { type: "insert", from, code: this.code(this.at, head), to: (this.at += head.length + 1) };
    this.at += Number(order !== undefined);
    const piece = { from, to: from, branches: this.alternatives(within) };
    const reason = "Braces hold a name, a value, {if condition: text}, texts with | between them, or a plural.";
    return this.closed(
      from,
      order || piece.branches.length > 1
        ? { ...piece, type: "variation", order: order ?? "stopping" }
        : { ...piece, type: "fault", reason },
    );
  }
}

export const hasBraces = (text: string): boolean => /[{}]|\\\|/.test(text);

export const piecesIn = (text: string): Piece[] =>
  hasBraces(text)
    ? new Reader(text).pieces({ depth: 0, ends: "", isCounted: false })
    : [{ type: "text", from: 0, to: text.length, text }];

/** Those within others too, in order. */
export const everyPiece = (pieces: Piece[]): Piece[] =>
  pieces.flatMap((piece) => [
    piece,
    ...("branches" in piece ? piece.branches.flatMap((branch) => everyPiece(branch.pieces)) : []),
  ]);

/** A text's words without its code: those of all its alternatives. */
export const proseOf = (text: string): string =>
  everyPiece(piecesIn(text))
    .flatMap((piece) => (piece.type === "text" ? piece.text : []))
    .reduce((whole, next) => (/^$|\s$/.test(whole) ? whole + next.trimStart() : `${whole} ${next.trimStart()}`), "");

/** One thing that it could say, to know it by. */
export function sampleOf(text: string): string {
  const sample = (pieces: Piece[]): string =>
    pieces
      .map((piece) =>
        "branches" in piece ? sample(piece.branches.at(0)?.pieces ?? []) : "text" in piece ? piece.text : "…",
      )
      .join("");
  return sample(piecesIn(text));
}

export const hasVariation = (text: string): boolean =>
  hasBraces(text) && everyPiece(piecesIn(text)).some(({ type }) => type === "variation");
