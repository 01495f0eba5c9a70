/** Saving the open project to a file. That is done only when asked, and never over a change that has not been seen. */
import { idFromLabel } from "../../engine/model/ids";
import type { Project } from "../../engine/model/project";
import { storeVersion } from "../../workers/database/versions";
import { useDocument } from "../document/document";
import { oneAtATime } from "../jobs/one-at-a-time";
import { reportFailure, toast } from "../view/notices";
import { catchUp } from "./autosave";
import { fileOf, files, whileReading } from "./files";
import { digestOf, knownFiles, linkTo, look, useDisk, withFileLock } from "./link";
import { canKeepFiles, download, pickToSave } from "./pickers";
import { mergeWith, replaceWith } from "./take-in";

const NOT_SAVED = "The file was not saved";

export const fileNameOf = ({ name }: Project): string => `${idFromLabel(name, "project")}.story.json`;

const failing = (title: string, work: () => Promise<unknown>) => (): Promise<unknown> =>
  work().catch((error: unknown) => reportFailure(title, error));

async function refuseIfNewer(file: File): Promise<void> {
  if (await files.call((remote) => remote.isNewer(file)))
    throw new Error(
      `“${file.name}” was saved by a newer Beatwright, so it is left as it is. Save under another name, or update Beatwright.`,
    );
}

const keepOverwritten = (key: string, file: File): Promise<void> =>
  storeVersion(key, file, `“${file.name}”, before it was overwritten`);

/** In memory, since a browser's File cannot be read once the file on disk has changed. */
const copyOf = (handle: FileSystemFileHandle): Promise<File | undefined> =>
  handle
    .getFile()
    .then(async (file) => new File([await file.arrayBuffer()], file.name))
    .catch(() => undefined);

/** The picker empties the file that is picked. So each file that can be read is read first, to be put back if need be. */
async function writeToPicked(key: string, project: Project): Promise<void> {
  const { link } = useDisk.getState();
  const handles = [...new Set([link?.handle ?? [], ...knownFiles].flat())];
  const copies = await Promise.all(handles.map(copyOf));
  let contents = new Blob();
  let refusal: unknown;
  const handle = await pickToSave(fileNameOf(project), async (picked) => {
    const matches = await Promise.all(handles.map((each) => each.isSameEntry(picked).catch(() => false)));
    const before = copies.find((copy, i) => copy && matches[i]) ?? (await copyOf(picked));
    try {
      contents = await fileOf(project);
      if (!before?.size) return contents;
      await refuseIfNewer(before);
      if ((await digestOf(before)) !== link?.digest) await keepOverwritten(key, before);
      return contents;
    } catch (error) {
      refusal = error;
      return before ?? new Blob();
    }
  });
  if (refusal) throw refusal;
  if (!handle) return;
  knownFiles.add(handle);
  await linkTo(key, handle, contents, project);
  toast(`Saved to “${handle.name}”.`);
}

async function writeToLinked(key: string): Promise<void> {
  const { key: open, project } = useDocument.getState();
  const { link, isGone } = useDisk.getState();
  if (open !== key) throw new Error("The project was closed first.");
  if (!link || isGone) return writeToPicked(key, project);
  const contents = await fileOf(project);
  // The browser writes elsewhere, and swaps the files on closing, so a crash leaves the old one whole.
  await contents.stream().pipeTo(await link.handle.createWritable());
  await linkTo(key, link.handle, contents, project);
  toast(`Saved to “${link.handle.name}”.`);
}

/** Runs once this tab has the edits of every other, so that it never writes an older project over a newer. */
async function withFile(work: (key: string) => Promise<unknown>): Promise<void> {
  const { key = "" } = useDocument.getState();
  await withFileLock(key, async () => {
    await catchUp();
    await work(key);
  });
}

async function askToWrite(): Promise<void> {
  const { link, isGone } = useDisk.getState();
  if (link && !isGone && (await link.handle.requestPermission?.({ mode: "readwrite" })) === "denied")
    throw new Error(`The browser may not write to “${link.handle.name}”. Use Save as, or download a copy.`);
}

export const downloadProject = failing(NOT_SAVED, async () => {
  const { project } = useDocument.getState();
  download(fileNameOf(project), await fileOf(project));
});

export const saveAs = oneAtATime(
  failing(NOT_SAVED, () =>
    canKeepFiles ? withFile((key) => writeToPicked(key, useDocument.getState().project)) : downloadProject(),
  ),
);

export const saveFile = failing(NOT_SAVED, async () => {
  if (!useDisk.getState().link) return saveAs();
  await askToWrite();
  return withFile(async (key) =>
    (await look(key))
      ? toast("Nothing was saved, because the file has changed. Choose which to keep.")
      : writeToLinked(key),
  );
});

/** Whichever is not chosen is kept among the versions. */
export const takeFile = failing("The file could not be loaded, and your project is unchanged", () =>
  withFile(async (key) => {
    const file = await look(key);
    const { link } = useDisk.getState();
    if (!link || !file) return;
    const isWhole = await replaceWith(file, `Before loading “${file.name}”`);
    await linkTo(key, link.handle, file, isWhole ? useDocument.getState().project : undefined);
  }),
);

/** Has the edits made here and those made to the file. The file stays as it is until the next save. */
export const mergeFile = failing("The file could not be merged, and your project is unchanged", () =>
  withFile(async (key) => {
    const changed = await look(key);
    const { link } = useDisk.getState();
    if (!link?.base || !changed) return;
    const file = new File([await changed.arrayBuffer()], changed.name);
    const base = new File([link.base], file.name);
    if (await whileReading([file], () => mergeWith(base, file).then(() => true))) await linkTo(key, link.handle, file);
  }),
);

export const overwriteFile = failing(NOT_SAVED, async () => {
  await askToWrite();
  await withFile(async (key) => {
    const file = await look(key);
    if (file) await refuseIfNewer(file).then(() => keepOverwritten(key, file));
    await writeToLinked(key);
  });
});
