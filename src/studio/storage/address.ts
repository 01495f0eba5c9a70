/** Keeps the open project and arc in the page's address, so that a reload and the Back button both work. */
import { useDocument } from "../store/document";
import { useView } from "../store/view";
import { closeProject, openStored } from "./projects";

const addressed = (): URLSearchParams => new URLSearchParams(location.hash.slice(1));

function writeAddress(method: "pushState" | "replaceState"): void {
  const { key } = useDocument.getState();
  const hash = key === undefined ? "" : `#${new URLSearchParams({ project: key, arc: useView.getState().arc })}`;
  history[method](null, "", location.pathname + location.search + hash);
}

async function followAddress(): Promise<void> {
  const key = addressed().get("project");
  if (key === null) closeProject();
  else if (key !== useDocument.getState().key) await openStored(key, addressed().get("arc") ?? "");
  writeAddress("replaceState");
}

/** Resolves once whatever the address names is open. */
export async function startRouting(): Promise<void> {
  await followAddress();
  addEventListener("popstate", () => void followAddress());
  useDocument.subscribe(({ key }, before) => {
    if (key !== before.key && (key ?? null) !== addressed().get("project")) writeAddress("pushState");
  });
  useView.subscribe(({ arc }, before) => arc !== before.arc && writeAddress("replaceState"));
}
