/** What a conflict is about, in the story's words. */
import { capitalise, fill, sentenceOf } from "../logic/describe";
import { findCard } from "../model/arcs";
import { type Id, lookup } from "../model/ids";
import type { Arc, Card, Conflict, Project } from "../model/project";
import { ownerOf, rowCalled, sortOf, stepsOf } from "../model/records/keys";
import type { Key } from "../model/records/record";
import type { RecordStore } from "../model/records/store";
import { entityRef, labelOf, NOUNS } from "../model/tables";

const SETTINGS: Partial<Record<string, string>> = {
  name: "The project's name",
  description: "The project's description",
  flags: "The starting facts",
  writtenIn: "The story's language",
  play: "The game's settings",
  generation: "The generator's settings",
  detail: "The levels' settings",
  life: "Daily life's settings",
};

/** What happens on a card. */
export function cardInWords(project: Project, { event: id, text, cast, chosen }: Card): string {
  const event = lookup(project.events, id ?? "");
  if (!event) return text || (id ?? "An empty draft");
  const names = event.roles.map(({ id: role }) => {
    const participant = lookup({ ...chosen, ...cast }, role);
    return participant === undefined ? `the ${role}` : labelOf(project, entityRef(project, participant));
  });
  return capitalise(fill(text?.trim() || sentenceOf({ event }), event.roles, names));
}

export function beatInWords(project: Project, { beats }: Arc, id: Id): string {
  const row = beats.findIndex((beat) => beat.id === id);
  if (row < 0) return "a beat that is gone";
  const { label, cards } = beats[row];
  const words = label || (cards.length > 0 && cardInWords(project, cards[0]));
  return `beat ${row + 1}${words ? `, “${words}”` : ""}`;
}

/** From the arc or the row inwards, such as `The heist`, `Beat 3`, `Line 2`. */
export function trailTo(store: RecordStore, key: Key, isLast = true): string[] {
  const { project } = store;
  const [part, id, , inner] = stepsOf(key);
  const row = rowCalled(key);
  if (row) return [`${capitalise(labelOf(project, row))}${isLast ? ` (${NOUNS[row.table]})` : ""}`];
  if (id === undefined) return [lookup(SETTINGS, part) ?? `The ${part}`];
  const record = store.get(key);
  if (!record) return ["Something that has since been deleted"];
  const owner = ownerOf(record.within);
  if (owner === undefined && part === "boards") return [`The board of ${labelOf(project, { table: "arcs", id })}`];
  if (owner === undefined) return [part === "grammar" ? `#${id}# (symbol)` : (project.languages?.[id].label ?? id)];
  const number = store.membersOf(record.within).indexOf(key) + 1;
  const trail = trailTo(store, owner, false);
  if (sortOf(key) === "beats" && isLast) return [...trail, capitalise(beatInWords(project, project.arcs[id], inner))];
  const card = sortOf(key) === "cards" ? findCard(project.arcs[id], inner)?.card : undefined;
  const nouns = {
    beats: "Beat",
    exits: "Way",
    lines: "Line",
    responses: "Response",
    rules: "Rule",
    notes: "Sticky note",
    frames: "Frame",
  };
  const noun = lookup(nouns, sortOf(key));
  const own = card
    ? `“${cardInWords(project, card)}”`
    : noun
      ? `${noun} ${number}`
      : `“${project.languages?.[id].texts[inner].source}”`;
  return [...trail, own];
}

/** One sentence, for a list of problems. */
export function conflictInWords(store: RecordStore, conflict: Conflict): string {
  const subject = trailTo(store, conflict.record).join(" › ");
  if (conflict.type === "moved") return `${subject}: both sides moved it, to different places.`;
  if (conflict.type === "changed")
    return `${subject}: both sides changed ${conflict.field ? `its "${conflict.field}"` : "it"}.`;
  const [deleter, editor] = conflict.by === "ours" ? ["our", "their"] : ["their", "our"];
  return `${subject}: ${deleter} side deleted it, and ${editor} side changed or used it.`;
}
