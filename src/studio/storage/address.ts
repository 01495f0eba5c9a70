/**
 * Keeps the open project, screen and arc in the page's address, and makes each jump a step of the browser's history.
 * The studio's Back and Forward only move through that history, so they and the browser's own always agree.
 */
import { isEqual } from "../../engine/model/equal";
import { useDocument } from "../document/document";
import { randomId } from "../document/random-id";
import { currentStop, isElsewhere, returnTo, type Stop, type Trail, useTrail } from "../view/trail";
import { type Lens, LENS_NAMES, type Screen, SECTIONS, showArc, showLens, showScreen, useView } from "../view/view";
import { closeProject, openStored } from "./projects";

/** What the browser keeps with each step. */
interface Entry extends Trail {
  id: string;
  project?: string;
  stop: Stop;
}

const SCREENS: Screen[] = ["story", ...SECTIONS, "play", "generate"];

/** An address may also name one of these, as bookmarks do. */
const BOOKMARKS = new Map<string | null, [Screen, Lens?]>([
  ["world", ["scene"]],
  ["life", ["play", "crowds"]],
  ["levels", ["play", "levels"]],
  ["town", ["play", "people"]],
]);

/** The step that is shown. Its stop follows the selection without the browser being told, as browsers ration such calls. */
let entry: Entry;
/** Where the author last was in the steps that Back or Forward has left, by their ids. */
const lastStops = new Map<string, Stop>();
let jumps = 0;
/** How many addresses are being followed. What that does to the view is no jump. */
let following = 0;

const isEntry = (state: unknown): state is Entry => typeof state === "object" && state !== null && "stop" in state;

function write(method: "pushState" | "replaceState", next: Entry): void {
  const { project, stop, hasEarlier, hasLater } = next;
  const lens = stop.screen === "play" && stop.lens ? { lens: stop.lens } : undefined;
  const hash =
    project === undefined ? "" : `#${new URLSearchParams({ project, arc: stop.arc, view: stop.screen, ...lens })}`;
  entry = next;
  history[method](next, "", location.pathname + location.search + hash);
  useTrail.setState({ hasEarlier, hasLater });
}

function newEntry(hasEarlier: boolean): Entry {
  return { id: randomId(), project: useDocument.getState().key, stop: currentStop(), hasEarlier, hasLater: false };
}

function noteChange(): void {
  if (following > 0) return;
  const stop = currentStop();
  const isSameProject = useDocument.getState().key === entry.project;
  const isLinkFollowed = useView.getState().jumps !== jumps && !isEqual(stop, entry.stop);
  jumps = useView.getState().jumps;
  if (isSameProject && (entry.project === undefined || !(isLinkFollowed || isElsewhere(stop, entry.stop)))) {
    entry = { ...entry, stop };
    return;
  }
  lastStops.delete(entry.id);
  write("replaceState", { ...entry, hasLater: isSameProject });
  write("pushState", newEntry(isSameProject));
}

function showAddressed(address: URLSearchParams): void {
  const view = address.get("view");
  const [screen, lens = LENS_NAMES.find((each) => each === address.get("lens"))] = BOOKMARKS.get(view) ?? [
    SCREENS.find((each) => each === view),
  ];
  const arc = address.get("arc");
  if (arc) showArc(arc);
  if (screen) showScreen(screen);
  if (screen === "play" && lens) showLens(lens);
}

/** `left` is the step that was shown until now. A page that has just been loaded has none, and selects nothing. */
async function followAddress(left?: Entry): Promise<void> {
  const address = new URLSearchParams(location.hash.slice(1));
  const state: unknown = history.state;
  const key = address.get("project") ?? undefined;
  const known = isEntry(state) && state.project === key ? state : undefined;
  if (left && following === 0) lastStops.set(left.id, left.stop);
  following++;
  if (key === undefined) closeProject();
  else if (key !== useDocument.getState().key) await openStored(key, address.get("arc") ?? "");
  const isOpen = key !== undefined && key === useDocument.getState().key;
  if (isOpen && known && left) returnTo(lastStops.get(known.id) ?? known.stop);
  else if (isOpen) showAddressed(address);
  following--;
  jumps = useView.getState().jumps;
  write(
    "replaceState",
    isOpen && known ? { ...known, stop: currentStop() } : newEntry(isOpen && left?.project === key),
  );
}

/** Resolves once whatever the address names is open. */
export async function startRouting(): Promise<void> {
  await followAddress();
  addEventListener("popstate", () => void followAddress(entry));
  // Later, so that the several changes of one jump, or of opening a project, make one step.
  useDocument.subscribe(({ key }, before) => key !== before.key && queueMicrotask(noteChange));
  useView.subscribe(() => queueMicrotask(noteChange));
}
