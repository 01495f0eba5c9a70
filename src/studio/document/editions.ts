/**
 * Which edits matter to the board's shape, and which to what is played. An edition is a text that changes with each such
 * edit to an arc and with no other, so whatever was made from one edition is good until the next.
 */
import { WORLD_PARTS } from "../../engine/logic/world";
import { isEqual } from "../../engine/model/equal";
import type { Id } from "../../engine/model/ids";
import { isRecord } from "../../engine/model/migrate";
import { sortOf, stepsOf } from "../../engine/model/records/keys";
import type { Change, Key } from "../../engine/model/records/record";
import { useView } from "../view/view";
import { onDiff, useDocument } from "./document";

const STAGED_PARTS = new Set<string>([...WORLD_PARTS, "assets", "lighting", "life", "endings"]);

/** By the sort of record. Any field that is not listed is taken to be played. */
const UNPLAYED: Partial<Record<string, string[]>> = {
  arcs: ["label", "order", "folder"],
  beats: ["act", "note", "indent"],
  exits: ["note"],
  lines: ["note"],
  cards: ["note", "status", "origin"],
};

const LINE_FIELDS = ["after", "endsWith"];

/** Whether a record has come, gone or moved, or else has changed in a field that matters. */
function differs({ before, after }: Change, matters: (field: string) => boolean): boolean {
  if (!before || !after || before.within !== after.within || before.order !== after.order) return true;
  const old = before.value;
  const now = after.value;
  if (!isRecord(old) || !isRecord(now)) return true;
  return Object.keys({ ...old, ...now }).some((field) => matters(field) && !isEqual(old[field], now[field]));
}

const isPlayed = (key: Key, change: Change): boolean =>
  differs(change, (field) => !UNPLAYED[sortOf(key)]?.includes(field));

function isShaping(key: Key, change: Change): boolean {
  const sort = sortOf(key);
  if (sort === "cards") return differs(change, (field) => LINE_FIELDS.includes(field));
  return sort === "arcs" ? differs(change, () => false) : sort === "beats" || sort === "exits";
}

/** Each of these is the number of the change that last bore on it. */
let changes = 0;
let opened = 0;
let staged = 0;
const shaped = new Map<Id, number>();
const played = new Map<Id, number>();

// These two are subscribed before anything that reads an edition on hearing of an edit, since all of those import this.
onDiff((diff) => {
  changes++;
  for (const [key, change] of diff) {
    const [part, id] = stepsOf(key);
    if (STAGED_PARTS.has(part) || (part === "languages" && id === useView.getState().language)) staged = changes;
    if (part !== "arcs") continue;
    if (isShaping(key, change)) shaped.set(id, changes);
    if (isPlayed(key, change)) played.set(id, changes);
  }
});

useDocument.subscribe(({ store }, before) => {
  if (store === before.store) return;
  opened = ++changes;
  shaped.clear();
  played.clear();
});

/** Of its beats, their ways, the places of its cards, and the lines between those. */
export const shapeEdition = (arc: Id): string => `${arc} ${shaped.get(arc) ?? opened}`;

/** Of all that the preview and the stills are made from. */
export const playedEdition = (arc: Id): string => `${arc} ${Math.max(opened, staged, played.get(arc) ?? 0)}`;
