/** The browser's dialogs for files that a page may go on using. Only some browsers have them. */
declare global {
  interface Window {
    showOpenFilePicker?(options: object): Promise<FileSystemFileHandle[]>;
    showSaveFilePicker?(options: object): Promise<FileSystemFileHandle>;
  }
  interface FileSystemHandle {
    requestPermission?(options: { mode: "readwrite" }): Promise<PermissionState>;
  }
  interface DataTransferItem {
    getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
  }
}

/** A browser that will not show a dialog says that it was cancelled, but sooner than anyone could have. */
const UNSEEN_MS = 400;

async function asking<T>(ask: () => Promise<T> | undefined): Promise<T | "cancelled" | "unavailable"> {
  const start = performance.now();
  try {
    return (await ask()) ?? "unavailable";
  } catch (error) {
    const isCancelled =
      error instanceof DOMException && error.name === "AbortError" && performance.now() - start > UNSEEN_MS;
    return isCancelled ? "cancelled" : "unavailable";
  }
}

const typeOf = (description: string, endings: string[]): object => ({
  description,
  accept: { "application/json": endings },
});

export const pickToOpen = (endings: string[]): Promise<FileSystemFileHandle[] | "cancelled" | "unavailable"> =>
  asking(() => window.showOpenFilePicker?.({ multiple: true, types: [typeOf("Projects and PDDL", endings)] }));

export const pickToSave = (suggestedName: string): Promise<FileSystemFileHandle | "cancelled" | "unavailable"> =>
  asking(() => window.showSaveFilePicker?.({ suggestedName, types: [typeOf("Beatwright project", [".json"])] }));
