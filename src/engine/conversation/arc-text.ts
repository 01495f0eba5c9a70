/**
 * An arc and its text, as two views of one thing. Any arc can be printed, and any text can be read. Reading an edited
 * text changes only what the edit says: whatever it left keeps its ids, and the fields that the text does not show.
 */
import { changedArc } from "../model/arc-copy";
import { dropBrokenLines } from "../model/card-edits";
import type { IdSource } from "../model/new-ids";
import type { Arc } from "../model/project";
import { matched } from "./match";
import { NewNames, type Vocabulary } from "./names";
import { partsOf } from "./parts";
import { printArc } from "./print";
import { beatsFrom, type ReadBeats } from "./read-beats";
import { sketchOf } from "./sketch";
import type { Part } from "./statement";

/** So many statements can be cut, and pasted later as themselves. */
const MOST_REMOVED = 20_000;

export interface ArcText extends ReadBeats {
  arc: Arc;
  text: string;
  /** In the order of the text, each with the records that it stands for. */
  parts: Part[];
  /** What edits have taken out, the latest first. */
  removed: Part[];
  /** By row, those that show only among other rows. */
  faults: Map<number, string>;
}

export function textOf(world: Vocabulary, arc: Arc): ArcText {
  const { rows, origins, indents } = printArc(world, arc);
  const text = rows.map((row) => `${row}\n`).join("");
  const { all: parts, faults } = partsOf(text);
  for (const part of parts) part.origin = origins[part.row].shift();
  const ids = new Set(arc.beats.map(({ id }) => id));
  const isLost = ({ statement: { sort }, origin }: Part, i: number): boolean => {
    const to = sort === "call" ? origin?.beat.calls : (origin ?? parts[i - 1]?.origin)?.exit?.to;
    return (sort === "jump" || sort === "call") && !ids.has(to ?? "");
  };
  return { arc, beats: arc.beats, text, parts, indents, faults, removed: [], lost: parts.filter(isLost) };
}

export interface Edited extends ArcText {
  names: NewNames;
  /** For each statement that is not new, what it was before. */
  earlier: Map<Part, Part>;
}

/** The arc is the same object if the text says nothing new of it, and otherwise shares the beats that it left alone. */
export function readText(world: Vocabulary, before: ArcText, text: string, newId: IdSource): Edited {
  const { top, all: parts, faults } = partsOf(text);
  const earlier = matched(before.parts, parts, before.removed);
  for (const [part, old] of earlier) part.origin = old.origin;
  const names = new NewNames(world);
  const read = beatsFrom({ world, names, newId }, sketchOf(top, faults), parts, before);
  const { beats } = read;
  const isSame = beats.length === before.beats.length && beats.every((beat, row) => beat === before.beats[row]);
  // `beats` keeps the lines between cards that the arc has lost, so that a card which is cut and pasted has them still.
  const hasLines = beats.some(({ cards }) => cards.some(({ after, endsWith }) => after ?? endsWith));
  const whole = isSame ? before.arc : { ...before.arc, beats };
  const arc = hasLines && !isSame ? changedArc(whole, dropBrokenLines)[0] : whole;
  const kept = new Set(earlier.values());
  const removed = [...before.parts, ...before.removed].filter((part) => !kept.has(part)).slice(0, MOST_REMOVED);
  return { ...read, arc, text, parts, removed, faults, names, earlier };
}
