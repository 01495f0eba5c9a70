/** Reads one row of an arc's text. Every row is read as something, so that no typing is ever lost. */
import { LIMITS } from "../model/limits";
import { SUFFIX, tagFrom, unescaped } from "./escapes";
import type { Row, Sort, Span, SpanKind, Statement } from "./statement";

const TAB_WIDTH = 4;

const WORD = String.raw`(?:\p{Lu}\p{Ll}{0,3}\.|[\p{L}\p{N}][\p{L}\p{N}\p{M}\p{Join_Control}_'’·・-]*)`;
/** Up to three short words with a letter among them, or an id. A colon in a time or an address makes no speaker. */
export const SPEAKER = new RegExp(
  String.raw`^(\^[\p{L}\p{N}\p{M}_-]+|(?=[^:：]{0,39}\p{L})(?=[^:：]{1,40}[:：])${WORD}(?: ${WORD}){0,2})[ \u00a0\u202f]?(?::(?![\d/])|：)`,
  "u",
);
const MODIFIER =
  /^\[(else\s+if|if|by now|after|else|once|default|fails|needed|added|\d+ times)(?=[\s\]]|$)((?:\\.|[^\\\]])*)(\])?/su;
const SIGN = /^(?:[*+%!](?=\s|$)|@)/;
const SORTS: Record<string, Sort> = { "*": "option", "+": "option", "%": "storylet", "!": "draft", "@": "event" };
const EVENT = /^([^():]+)(?:\(([^()]*)\)\s*)?(?::(.*))?$/ds;

const OF_WAY = ["when", "once", "effects", "tags"] as const;
/** What each sort of row may have, besides its words and a note. */
const ALLOWED: Partial<Record<Sort, readonly (keyof Statement)[]>> = {
  line: [...OF_WAY, "or", "joins", "isElse"],
  option: [...OF_WAY, "default", "after"],
  storylet: [...OF_WAY, "default", "after"],
  branch: [...OF_WAY, "isElse"],
  jump: ["effects", "tags"],
  effect: ["effects", "joins"],
  draft: ["when", "effects", "fails", "needed", "isAdded", "joins", "isElse"],
  event: ["times", "when", "effects", "fails", "needed", "isAdded", "joins", "isElse"],
  until: ["when", "joins"],
};
const MISPLACED: [keyof Statement, string][] = [
  ["once", "[once] goes with a line, an option or a block."],
  ["default", "[default] goes with an option."],
  ["after", "[after …] goes with an option."],
  ["fails", "[fails] goes with an event or a draft."],
  ["needed", "[needed] goes with an event or a draft."],
  ["times", "[… times] goes with an event."],
  ["isAdded", "[added] goes with an event."],
  ["isElse", "[else] begins a block of its own. Put this under it."],
  ["or", "| goes before a line."],
  ["joins", "& goes before an event, a draft or a line."],
  ["effects", "An effect goes with a line, an option or a card, or on a row of its own."],
  ["tags", "A tag goes at the end of a line or an option."],
];

class Unreadable extends Error {}

class RowReader {
  readonly spans: Span[] = [];
  fault?: string;
  private readonly own: Statement = { sort: "line" };
  private onward?: Statement;

  constructor(
    private readonly source: string,
    private at: number,
  ) {}

  private get rest(): string {
    return this.source.slice(this.at);
  }

  /** Marks the columns, less the spaces at either end, and answers with what they say. */
  private mark(kind: SpanKind, from: number, to: number): string {
    const raw = this.source.slice(from, to);
    const start = from + raw.length - raw.trimStart().length;
    if (raw.trim() !== "") this.spans.push({ kind, from: start, to: start + raw.trim().length });
    return unescaped(raw);
  }

  private advance(length: number): void {
    this.at += length;
    this.at = this.source.length - this.rest.trimStart().length;
  }

  private take(pattern: RegExp): string | undefined {
    const sign = pattern.exec(this.rest)?.[0];
    if (sign === undefined) return undefined;
    this.mark("sign", this.at, this.at + sign.length);
    this.advance(sign.length);
    return sign;
  }

  private heading(): Statement | undefined {
    const { length } = this.source;
    if (this.rest.startsWith("//")) {
      this.mark("note", this.at, length);
      return { sort: "note", note: unescaped(this.rest.slice(2)) };
    }
    if (this.take(/^#(?=\s|$)/)) return { sort: "act", text: this.mark("act", this.at, length) };
    if (this.take(/^-$/)) return { sort: "break" };
    if (!this.take(/^==+/)) return undefined;
    const name = this.rest.replace(/(?<![\\=])=+$/, "").trimEnd();
    const anchor = /(?:^|\s)(\^\S+)$/.exec(name)?.[1];
    this.mark("label", this.at, length);
    const label = anchor ? name.slice(0, -anchor.length) : name;
    return { sort: "label", anchor, text: anchor && label.trim() === "" ? undefined : unescaped(label) };
  }

  private modifier(): boolean {
    const { own } = this;
    const [whole, word, inside = "", close] = MODIFIER.exec(this.rest) ?? [];
    if (whole === undefined) return false;
    const isCondition = word.endsWith("if") || word === "by now";
    const seconds = Number(inside.replace(/(?<=\d)\s*s\s*$/, "").trim() || NaN);
    // Such as "[once more]" or "[after a while]", which are stage directions.
    if (word === "after" ? Number.isNaN(seconds) : !isCondition && inside.trim() !== "") return false;
    if (!close) throw new Unreadable("This [ is never closed.");
    const from = this.at + 1 + word.length;
    const to = this.at + whole.length - 1;
    this.mark("sign", this.at, isCondition ? from : to);
    const condition = isCondition ? this.mark("condition", from, to) : "";
    this.mark("sign", to, to + 1);
    this.advance(whole.length);
    if (isCondition && condition === "") this.fault = "A condition is missing between the brackets.";
    if (word.startsWith("else")) own.isElse = true;
    if (word.endsWith("if") && own.when !== undefined) throw new Unreadable('Join the two conditions with "and".');
    if (word.endsWith("if")) own.when = condition;
    if (word === "by now") Object.assign(own, { sort: "until", text: condition });
    if (word === "once" || word === "default" || word === "fails" || word === "needed") own[word] = true;
    if (word.endsWith("times")) own.times = parseInt(word);
    if (own.times === 0 || (own.times ?? 1) > LIMITS.times)
      throw new Unreadable(`An event happens from 1 to ${LIMITS.times} times.`);
    if (word === "added") own.isAdded = true;
    if (word === "after" && (seconds < 0 || seconds > LIMITS.seconds))
      throw new Unreadable(`The time must be from 0 to ${LIMITS.seconds} seconds.`);
    if (word === "after") own.after = Math.abs(seconds);
    return true;
  }

  private destination(from: number, to: number): Statement {
    const raw = this.source.slice(from, to);
    if (raw.trim() === "->") return this.returning(from, to);
    const end = /^\s*END(?::|\s|$)/.exec(raw)?.[0].length;
    if (end !== undefined) {
      this.mark("sign", from, from + end);
      const name = this.mark("ending", from + end, to);
      return { sort: "end", ...this.named(raw.slice(end), name || undefined) };
    }
    const arrow = /(?<!\\)->\s*$/.exec(raw)?.index;
    const name = this.mark("target", from, from + (arrow ?? raw.length));
    this.mark("sign", from + (arrow ?? raw.length), to);
    return { sort: arrow === undefined ? "jump" : "call", ...this.named(raw, name) };
  }

  private named = (raw: string, name?: string): Partial<Statement> =>
    raw.trimStart().startsWith("^") ? { anchor: name } : { text: name };

  private returning(from: number, to: number): Statement {
    this.mark("sign", from, to);
    return { sort: "return" };
  }

  /** Reads what follows the words, and answers with the column at which those end. */
  private suffixes(): number {
    const { own, at, rest, source } = this;
    /** The second arrow of a call belongs to the first. */
    const isClosing = (index: number): boolean => /^\s*(?:[~#]|\/\/)/.test(rest.slice(index + 2));
    let hasArrow = false;
    const signs = [...rest.matchAll(SUFFIX)].filter(({ 0: sign, index }) => {
      if (sign !== "->") return true;
      const isOwn = !hasArrow || !isClosing(index);
      hasArrow = true;
      return isOwn;
    });
    for (const [i, { 0: sign, index }] of signs.entries()) {
      const from = at + index + sign.length;
      const to = at + (signs.at(i + 1)?.index ?? rest.length);
      if (sign === "//") {
        this.mark("note", at + index, source.length);
        own.note = unescaped(source.slice(from));
        break;
      }
      this.mark(sign === "#" ? "tag" : "sign", at + index, from);
      if (sign === "~") (own.effects ??= []).push(this.mark("effect", from, to));
      else if (sign === "#") (own.tags ??= []).push(tagFrom(this.mark("tag", from, to)));
      else if (this.onward) throw new Unreadable("A row can lead to only one place.");
      else this.onward = this.destination(from, to);
    }
    return at + (signs.at(0)?.index ?? rest.length);
  }

  private event(words: string): void {
    const match = EVENT.exec(words);
    if (!match) throw new Unreadable("Write an event as @ unlock(someone, ?), where ? is an open slot.");
    const [, name, participants, caption] = match;
    this.mark("event", this.at, this.at + (caption === undefined ? words.length : words.length - caption.length - 1));
    this.own.event = name.trim();
    this.own.participants = participants?.trim() ? participants.split(",").map((each) => each.trim()) : [];
    if (caption !== undefined) this.own.text = unescaped(caption);
  }

  private line(words: string): void {
    const [named, speaker] = SPEAKER.exec(words) ?? [""];
    if (speaker !== undefined) this.own.speaker = this.mark("speaker", this.at, this.at + speaker.length);
    this.own.text = unescaped(words.slice(named.length));
  }

  /** A row without words is a block's heading, an effect or a jump. */
  private wordless(): void {
    const { own, onward } = this;
    if (own.when !== undefined || own.once || own.isElse) own.sort = "branch";
    else if (onward && (onward.sort === "jump" || !own.effects)) {
      Object.assign(own, onward);
      this.onward = undefined;
    } else if (own.effects) own.sort = "effect";
    else if (!own.tags) throw new Unreadable("A line should follow this.");
    else own.sort = "effect";
  }

  read(): Statement[] {
    const heading = this.heading();
    if (heading) return [heading];
    const { own } = this;
    const prefix = this.take(/^[&|](?=\s|$)/);
    if (prefix) own[prefix === "&" ? "joins" : "or"] = true;
    while (this.modifier());
    const sign = own.sort === "until" ? undefined : this.take(SIGN);
    if (sign) while (this.modifier());
    if (sign && own.sort === "until") throw new Unreadable("[by now …] stands on a row of its own.");
    if (sign) own.sort = SORTS[sign];
    if (sign === "*") own.once = true;
    if (own.sort === "line" && this.take(/^<-(?=\s*$|\s+\/\/)/)) this.onward = { sort: "return" };
    const words = this.source.slice(this.at, this.suffixes()).trimEnd();
    if (/^~$|(?<!\\)->$/.test(words)) this.fault = `Something should follow the ${words === "~" ? "~" : "->"}.`;
    if (own.sort === "event") this.event(words);
    else if (own.sort === "until" && words !== "") throw new Unreadable("[by now …] stands on a row of its own.");
    else if (own.sort === "line" && words === "") this.wordless();
    else if (own.sort === "line") this.line(words);
    else if (words !== "") own.text = unescaped(words);
    const misplaced = MISPLACED.find(([field]) => own[field] !== undefined && !ALLOWED[own.sort]?.includes(field));
    if (misplaced) throw new Unreadable(misplaced[1]);
    if (own.joins && own.when !== undefined && own.sort !== "line")
      throw new Unreadable("A beat's condition goes on its first card.");
    return this.onward ? [own, this.onward] : [own];
  }
}

function readAfresh(source: string): Row {
  const start = source.length - source.trimStart().length;
  const indent = source.slice(0, start).replace(/[\t\u3000]/g, " ".repeat(TAB_WIDTH)).length;
  if (start === source.length) return { indent, statements: [], spans: [] };
  const reader = new RowReader(source.trimEnd(), start);
  try {
    const statements = reader.read();
    return { indent, statements, spans: reader.spans.sort((a, b) => a.from - b.from), fault: reader.fault };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { indent, statements: [{ sort: "line", text: source.trim() }], spans: [], fault: error.message };
  }
}

const MOST_REMEMBERED = 100_000;
const remembered = new Map<string, Row>();

/** The result is shared, and must not be changed. */
export function readRow(source: string): Row {
  const known = remembered.get(source);
  if (known) return known;
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  const row = readAfresh(source);
  remembered.set(source, row);
  return row;
}
