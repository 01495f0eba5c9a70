/** Keeps the open project, workspace and arc in the page's address, so that a reload and the Back button both work. */
import { useDocument } from "../document/document";
import { type Lens, showLens, showWorkspace, useView, WORKSPACES } from "../view/view";
import { closeProject, openStored } from "./projects";

/** An address may also name one of these lenses, as bookmarks do. */
const LENSES = new Map<string | null, Lens>([
  ["life", "crowds"],
  ["levels", "levels"],
  ["town", "people"],
]);

const addressed = (): URLSearchParams => new URLSearchParams(location.hash.slice(1));

function writeAddress(method: "pushState" | "replaceState"): void {
  const { key } = useDocument.getState();
  const { arc, workspace: view } = useView.getState();
  const hash = key === undefined ? "" : `#${new URLSearchParams({ project: key, arc, view })}`;
  history[method](null, "", location.pathname + location.search + hash);
}

async function followAddress(): Promise<void> {
  const key = addressed().get("project");
  const lens = LENSES.get(addressed().get("view"));
  const workspace = lens ? "play" : WORKSPACES.find((each) => each === addressed().get("view"));
  if (key === null) closeProject();
  else if (key !== useDocument.getState().key) await openStored(key, addressed().get("arc") ?? "", workspace);
  else if (workspace) showWorkspace(workspace);
  if (lens && key !== null) showLens(lens);
  writeAddress("replaceState");
}

/** Resolves once whatever the address names is open. */
export async function startRouting(): Promise<void> {
  await followAddress();
  addEventListener("popstate", () => void followAddress());
  useDocument.subscribe(({ key }, before) => {
    if (key !== before.key && (key ?? null) !== addressed().get("project")) writeAddress("pushState");
  });
  useView.subscribe(({ arc, workspace }, before) => {
    // A project that is being opened resets the view first, and its address is written when it is open.
    if (arc === before.arc && workspace === before.workspace) return;
    queueMicrotask(() =>
      writeAddress(useView.getState().workspace === addressed().get("view") ? "replaceState" : "pushState"),
    );
  });
}
