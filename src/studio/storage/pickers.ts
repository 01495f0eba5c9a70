/** The browser's dialogs for files. Cancelling one does nothing, and any other failure is reported. */
import { fileOpen, fileOpenLegacy, fileSave, fileSaveLegacy, type FileWithHandle } from "browser-fs-access";
import { reportFailure } from "../view/notices";

declare module "browser-fs-access" {
  export function fileOpenLegacy(options: { extensions: string[]; multiple: boolean }): Promise<File | File[]>;
  export function fileSaveLegacy(contents: Blob, options: { fileName: string }): Promise<null>;
}

declare global {
  interface FileSystemHandle {
    requestPermission?(options: { mode: "readwrite" }): Promise<PermissionState>;
  }
  interface DataTransferItem {
    getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
  }
}

/** Whether a page may go on using a file that was picked. Elsewhere, saving is downloading. */
export { supported as canKeepFiles } from "browser-fs-access";

const isCancelled = (error: unknown): boolean => error instanceof DOMException && error.name === "AbortError";

function noFiles(error: unknown): [] {
  if (!isCancelled(error)) reportFailure("No file could be chosen", error);
  return [];
}

/** For files that are read once. `accept` is as for an input element. */
export function askForFiles(accept: string, use: (chosen: File[]) => unknown, multiple = true): void {
  void fileOpenLegacy({ extensions: accept.split(","), multiple })
    .then((chosen) => [chosen].flat(), noFiles)
    .then((chosen) => chosen.length > 0 && use(chosen));
}

export const download = (fileName: string, contents: Blob): void => void fileSaveLegacy(contents, { fileName });

/** For files that may be saved back to. */
export const pickToOpen = (extensions: string[]): Promise<FileWithHandle[]> =>
  fileOpen({ description: "Projects and PDDL", mimeTypes: ["application/json"], extensions, multiple: true }).catch(
    noFiles,
  );

/** Writes what `contentsFor` gives for the file that is picked. By then the browser has emptied that file. */
export async function pickToSave(
  fileName: string,
  contentsFor: (picked: FileSystemFileHandle) => Promise<Blob>,
): Promise<FileSystemFileHandle | undefined> {
  let picked: FileSystemFileHandle | undefined;
  const options = {
    fileName,
    description: "Beatwright project",
    mimeTypes: ["application/json"],
    extensions: [".json"],
  };
  let give: (contents: Promise<Blob>) => void;
  const contents = new Promise<Blob>((resolve) => (give = resolve));
  try {
    await fileSave(contents, options, null, false, (handle) => {
      picked = handle ?? undefined;
      if (picked) give(contentsFor(picked));
    });
  } catch (error) {
    // A write that is stopped has the same name as a dialog that is.
    if (picked || !isCancelled(error)) throw error;
  }
  return picked;
}
