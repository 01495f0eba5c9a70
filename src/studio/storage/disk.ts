/** The open project's file on disk. It is written only when asked, and never over a change that has not been seen. */
import { create } from "zustand";
import { idFromLabel } from "../../engine/model/ids";
import type { Project } from "../../engine/model/project";
import { database, type Link } from "../../workers/database/open";
import { storeVersion } from "../../workers/database/versions";
import { useDocument } from "../store/document";
import { reportFailure, toast } from "../store/notices";
import { download, fileOf, files } from "./files";
import { pickToSave } from "./pickers";
import { replaceWith } from "./versions";

interface Disk {
  link?: Link;
  /** The version that the file has, if it is one of this sitting. */
  written?: Project;
  /** The file, where something else has changed it. */
  changed?: File;
}

const WATCH_MS = 1500;

export const useDisk = create<Disk>(() => ({}));

export const fileNameOf = ({ name }: Project): string => `${idFromLabel(name, "project")}.story.json`;

async function digestOf(file: Blob): Promise<string> {
  return new Uint32Array(await crypto.subtle.digest("SHA-256", await file.arrayBuffer())).join();
}

export async function linkTo(
  key: string,
  handle: FileSystemFileHandle,
  contents: Blob,
  written?: Project,
): Promise<void> {
  const link = { handle, digest: await digestOf(contents) };
  if (useDocument.getState().key === key) useDisk.setState({ link, written }, true);
  // Without storage, the link still lasts as long as the tab.
  await database()
    .then((base) => base.put("links", link, [key]))
    .catch(() => undefined);
}

let seenAt = 0;
let isWriting = false;

/** Answers with the file if it is not as it was left. One that is gone, or may not yet be read, has no changes to lose. */
async function look(isThorough = false): Promise<File | undefined> {
  const { link } = useDisk.getState();
  const file = await link?.handle.getFile().catch(() => undefined);
  if (!file || !link) return undefined;
  if (file.lastModified === seenAt && !isThorough) return useDisk.getState().changed;
  const changed = (await digestOf(file)) === link.digest ? undefined : file;
  if (useDisk.getState().link !== link) return undefined;
  seenAt = file.lastModified;
  useDisk.setState({ changed });
  return changed;
}

const failing = (title: string, work: () => Promise<unknown>) => (): Promise<unknown> =>
  work().catch((error: unknown) => reportFailure(title, error));

async function write(handle: FileSystemFileHandle): Promise<void> {
  const { key = "", project } = useDocument.getState();
  const [contents, present] = await Promise.all([fileOf(project), handle.getFile().catch(() => undefined)]);
  if (present && (await files.call((remote) => remote.isNewer(present))))
    throw new Error(
      `“${handle.name}” was saved by a newer Beatwright, so it is left as it is. Use Save as, or update Beatwright.`,
    );
  isWriting = true;
  try {
    // The browser writes elsewhere, and swaps the files on closing, so a crash leaves the old one whole.
    await contents.stream().pipeTo(await handle.createWritable());
    await linkTo(key, handle, contents, project);
  } finally {
    isWriting = false;
  }
  toast(`Saved to “${handle.name}”.`);
}

const NOT_SAVED = "The file was not saved";

export const downloadProject = failing(NOT_SAVED, async () => {
  const { project } = useDocument.getState();
  download(fileNameOf(project), await fileOf(project));
});

export const saveAs = failing(NOT_SAVED, async () => {
  const handle = await pickToSave(fileNameOf(useDocument.getState().project));
  if (handle !== "cancelled") await (handle === "unavailable" ? downloadProject() : write(handle));
});

export const saveFile = failing(NOT_SAVED, async () => {
  const { link } = useDisk.getState();
  if (!link) return saveAs();
  if ((await link.handle.requestPermission?.({ mode: "readwrite" })) === "denied")
    throw new Error(`The browser may not write to “${link.handle.name}”. Use Save as, or download a copy.`);
  return (await look(true))
    ? toast("Nothing was saved, because the file has changed. Choose which to keep.")
    : write(link.handle);
});

/** Whichever is not chosen is kept among the versions. */
export const takeFile = failing("The file could not be loaded, and your project is unchanged", async () => {
  const { key = "" } = useDocument.getState();
  const { link } = useDisk.getState();
  const file = await look(true);
  if (!link || !file) return;
  const isWhole = await replaceWith(file, `Before loading “${file.name}”`);
  await linkTo(key, link.handle, file, isWhole ? useDocument.getState().project : undefined);
});

export const overwriteFile = failing(NOT_SAVED, async () => {
  const { key = "" } = useDocument.getState();
  const { link } = useDisk.getState();
  const file = await look(true);
  if (file) await storeVersion(key, file, `“${file.name}”, before it was overwritten`);
  if (link) await write(link.handle);
});

async function resume(key: string, project: Project): Promise<void> {
  const link = await (await database()).get("links", [key]);
  const written = link && (await digestOf(await fileOf(project))) === link.digest ? project : undefined;
  if (link && useDocument.getState().key === key && !useDisk.getState().link) useDisk.setState({ link, written });
}

export function watchDisk(): void {
  useDocument.subscribe(({ key, project }, before) => {
    if (key === before.key) return;
    seenAt = 0;
    useDisk.setState({}, true);
    if (key !== undefined) resume(key, project).catch(() => undefined);
  });
  setInterval(() => document.hidden || isWriting || look().catch(() => undefined), WATCH_MS);
}
