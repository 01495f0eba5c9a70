/** Going to wherever something is edited. */
import { findCard } from "../../engine/model/arcs";
import { type Id, lookup } from "../../engine/model/ids";
import { type Ref, refAt, type TableName } from "../../engine/model/tables";
import { currentProject } from "../document/derived";
import { currentStory } from "../jobs/story";
import {
  markJump,
  openDialog,
  pick,
  revealCard,
  type Screen,
  screenOf,
  showArc,
  showGenerateView,
  showLens,
  showScreen,
  showWorkspace,
  useView,
} from "../view/view";
import { revealBeat } from "./board-edits";

const HOMES: Record<TableName, Screen> = {
  kinds: "kinds",
  areas: "scene",
  passages: "scene",
  objects: "scene",
  assets: "scene",
  facts: "facts",
  secrets: "facts",
  intentions: "routines",
  affordances: "events",
  events: "events",
  rules: "story",
  arcs: "story",
  endings: "play",
  history: "generate",
  causes: "generate",
};

/** A group is an object, but is edited with its members. */
const isGroup = ({ table, id }: Ref): boolean =>
  table === "objects" && lookup(currentProject().objects, id)?.mix !== undefined;

/** The scene's library holds kinds too, so whoever is building there is not taken away for one. */
const homeOf = ({ table }: Ref): Screen => (table === "kinds" && screenOf() === "scene" ? "scene" : HOMES[table]);

/** Shows rows where the first of them is edited. Unlike `openRows`, it adds no step for Back within one screen. */
export function showRows(refs: Ref[]): void {
  const [first] = refs;
  if (!first) return;
  const home = homeOf(first);
  const shown = refs.filter((ref) => homeOf(ref) === home);
  if (home !== "story") return pick(shown, shown.every(isGroup) ? "crowds" : home);
  showWorkspace("story");
  if (first.table === "arcs") showArc(first.id);
  else openDialog("steering");
}

export function openRows(refs: Ref[]): void {
  markJump();
  showRows(refs);
}

export function openCard(arc: Id, card: Id): void {
  markJump();
  showArc(arc);
  showWorkspace("story");
  revealCard(card, true);
}

/** Goes to a card, or failing that to a beat, or failing that to the arc. */
export function openOnBoard({ arc = "", beat, card }: { arc?: Id; beat?: Id; card?: Id }): void {
  const row = lookup(currentProject().arcs, arc);
  if (row && card !== undefined && findCard(row, card)) return openCard(arc, card);
  openRows([{ table: "arcs", id: arc }]);
  if (beat !== undefined) revealBeat(beat, true);
}

export function openSymbol(symbol: string | undefined): void {
  showGenerateView("grammar");
  useView.setState({ symbol });
}

function openStuck([, arc, sort, id]: string[]): void {
  openRows([{ table: "arcs", id: arc }]);
  useView.setState({
    storyView: "board",
    selection: { type: sort === "notes" ? "note" : "frame", id },
    reveal: { id, toRead: true },
  });
}

/** Goes to a problem's cause: its row, and there its card or its step. */
export function openPlace(place: string): void {
  const ref = refAt(place);
  markJump();
  if (place.startsWith("grammar")) return openSymbol(/^grammar\.([^[,]*)/.exec(place)?.[1]);
  if (place === "name" || place === "description") return pick([], "scene");
  if (place.startsWith("boards.")) return openStuck(place.split("."));
  if (place.startsWith("conflicts")) return openDialog("conflicts");
  if (place.startsWith("languages")) return openDialog("languages");
  if (place.startsWith("play")) return showLens("map");
  if (place.startsWith("generation")) return showGenerateView("map");
  if (ref?.table === "arcs" && place.includes(".template")) return showGenerateView("quests", [ref]);
  if (!ref && place.startsWith("detail")) return showLens("levels");
  if (!ref) return place.startsWith("life") ? pick([], "routines") : showScreen("facts");
  if (ref.table === "kinds" && /\.(desires|placing)\[/.test(place)) return pick([ref], "routines");
  if (ref.table === "arcs" && !place.includes(".beats["))
    return lookup(currentProject().arcs, ref.id)?.template ? showGenerateView("quests", [ref]) : pick([ref], "play");
  const [, row, column] = /beats\[(\d+)\](?:\.cards\[(\d+)\])?/.exec(place) ?? [];
  const beat = ref.table === "arcs" ? lookup(currentProject().arcs, ref.id)?.beats[Number(row)] : undefined;
  const card = beat?.cards[Number(column)];
  if (card) return openCard(ref.id, card.id);
  openRows([ref]);
  if (beat) revealBeat(beat.id, true);
  useView.setState({ node: /node ([\d.]+)/.exec(place)?.[1] });
}

export function editEventOf(id: Id): void {
  const found = findCard(currentStory().arc, id);
  if (found?.card.event === undefined) return;
  openRows([{ table: "events", id: found.card.event }]);
}
