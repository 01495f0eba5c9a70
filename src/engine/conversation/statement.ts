/** What the rows of an arc's text say, before any name is looked up. docs/conversations.md has the syntax. */
import type { Exit } from "../model/play";
import type { Beat, Card } from "../model/project";
import type { Line } from "../model/writing";

export type Sort =
  | ("line" | "effect" | "draft" | "event" | "until")
  /** These begin a way, and what is indented under them is where it leads. */
  | ("option" | "storylet" | "branch")
  | ("jump" | "call" | "return" | "end")
  | ("label" | "act" | "note")
  /** A lone `-`, which parts two runs of options. */
  | "break";

export interface Statement {
  sort: Sort;
  /** Its words, its condition to reach, or the name of a label or an ending. */
  text?: string;
  speaker?: string;
  /** The name of a beat that has no label of its own to go by. */
  anchor?: string;
  event?: string;
  /** What stands between an event's brackets. */
  participants?: string[];
  when?: string;
  once?: boolean;
  default?: boolean;
  after?: number;
  fails?: boolean;
  needed?: boolean;
  times?: number;
  isAdded?: boolean;
  isElse?: boolean;
  /** A line that is an alternative to the one before. */
  or?: boolean;
  /** It is in the same beat as the card before. */
  joins?: boolean;
  effects?: string[];
  tags?: string[];
  note?: string;
}

export type SpanKind =
  "sign" | "speaker" | "condition" | "effect" | "tag" | "target" | "ending" | "label" | "act" | "event" | "note";

/** Columns of a row. */
export interface Span {
  kind: SpanKind;
  from: number;
  to: number;
}

export interface Row {
  indent: number;
  /** None in a blank row. A second one is the jump or the ending at the row's end. */
  statements: Statement[];
  spans: Span[];
  /** What is wrong with it. A row that cannot be read at all is kept as narration. */
  fault?: string;
}

/** The records that a statement stands for. */
export interface Origin {
  beat: Beat;
  card?: Card;
  line?: Line;
  exit?: Exit;
  /** What it was part of until that was merged into another, and is again if the two are parted. */
  formerBeat?: Beat;
  formerCard?: Card;
}

/** A statement in its place in a text. */
export interface Part {
  statement: Statement;
  /** From 0. */
  row: number;
  /** The comments above it and beside it. */
  notes: string[];
  followsBlank: boolean;
  children: Part[];
  origin?: Origin;
  /** For a label that is being retyped: the name that its jumps still have. */
  knownAs?: string;
}

export const beginsWay = ({ sort }: Statement): boolean =>
  sort === "option" || sort === "storylet" || sort === "branch";

export const beginsCard = ({ sort }: Statement): boolean => sort === "draft" || sort === "event";
