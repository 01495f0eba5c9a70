/** Going to wherever something is edited. */
import { findCard } from "../../engine/model/arcs";
import { type Id, lookup } from "../../engine/model/ids";
import { type Ref, refAt, type TableName } from "../../engine/model/tables";
import { currentProject } from "../document/derived";
import { currentStory } from "../jobs/story";
import {
  openDialog,
  pick,
  revealCard,
  showArc,
  showGenerateView,
  showLens,
  showWorkspace,
  showWorldView,
  useView,
  type Workspace,
} from "../view/view";
import { revealBeat } from "./board-edits";

const HOMES: Record<TableName, Workspace> = {
  kinds: "world",
  areas: "world",
  passages: "world",
  objects: "world",
  assets: "world",
  facts: "facts",
  intentions: "world",
  affordances: "events",
  events: "events",
  rules: "story",
  arcs: "story",
  endings: "play",
  history: "generate",
  causes: "generate",
};

/** A group is an object, but is edited with its members. */
const isOfDailyLife = ({ table, id }: Ref): boolean =>
  table === "intentions" || (table === "objects" && lookup(currentProject().objects, id)?.mix !== undefined);

export function openRows(refs: Ref[]): void {
  const [first] = refs;
  if (!first) return;
  const home = HOMES[first.table];
  const shown = refs.filter(({ table }) => HOMES[table] === home);
  if (home === "world") {
    const isLife = shown.every(isOfDailyLife);
    return showWorldView(
      isLife ? "life" : "things",
      isLife ? shown : shown.filter(({ table }) => table !== "intentions"),
    );
  }
  if (home !== "story") return pick(shown, home);
  showWorkspace("story");
  if (first.table === "arcs") showArc(first.id);
  else openDialog("steering");
}

export function openCard(arc: Id, card: Id): void {
  showArc(arc);
  useView.setState({ workspace: "story", cameFrom: undefined });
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
  if (place.startsWith("grammar")) return openSymbol(/^grammar\.([^[,]*)/.exec(place)?.[1]);
  if (place === "name" || place === "description") return showWorldView("things");
  if (place.startsWith("boards.")) return openStuck(place.split("."));
  if (place.startsWith("conflicts")) return openDialog("conflicts");
  if (place.startsWith("languages")) return openDialog("languages");
  if (place.startsWith("play")) return showLens("map");
  if (place.startsWith("generation")) return showGenerateView("map");
  if (ref?.table === "arcs" && place.includes(".template")) return showGenerateView("quests", [ref]);
  if (!ref && place.startsWith("detail")) return showLens("levels");
  if (!ref) return place.startsWith("life") ? showWorldView("life") : showWorkspace("facts");
  if (ref.table === "kinds" && /\.(desires|placing)\[/.test(place)) return showWorldView("life", [ref]);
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

/** Notes the way back, before leaving a card for the builder. */
export const leaveCard = (card: Id): void => useView.setState({ cameFrom: { arc: currentStory().id, card } });

export function editEventOf(id: Id): void {
  const found = findCard(currentStory().arc, id);
  if (found?.card.event === undefined) return;
  leaveCard(id);
  openRows([{ table: "events", id: found.card.event }]);
}
