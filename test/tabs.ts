/** As much of a browser as the studio's storage needs. Each tab has its own copy of the modules, and of the workers. */
import "fake-indexeddb/auto";
import { IDBFactory } from "fake-indexeddb";
import { afterEach, beforeEach, vi } from "vitest";

/** A file on disk. Without text, it is not there. */
export class DiskFile {
  private changes = 0;

  constructor(
    readonly name: string,
    public text?: string,
  ) {}

  put(text?: string) {
    this.text = text;
    this.changes++;
  }

  async getFile() {
    if (this.text === undefined) throw new DOMException("Gone", "NotFoundError");
    return new File([this.text], this.name, { lastModified: this.changes });
  }

  async isSameEntry(other: DiskFile) {
    return other === this;
  }

  async createWritable() {
    const parts = [];
    const write = (part) => void parts.push(part);
    const close = async () => this.put(await new Blob(parts).text());
    return Object.assign(new WritableStream({ write, close }), { write, close });
  }
}

/** What the user picks next. With nothing, the dialog is cancelled. */
export const picker: { file?: DiskFile } = {};

function picked() {
  if (!picker.file) throw new DOMException("Cancelled", "AbortError");
  return picker.file;
}

function locks() {
  const held = new Map();
  return {
    request(name, ...rest) {
      const result = (held.get(name) ?? Promise.resolve()).then(() => rest.at(-1)({ name }));
      held.set(
        name,
        result.catch(() => undefined),
      );
      return result;
    },
  };
}

let channels = [];

const tabs = [];

export function useBrowser() {
  beforeEach(() => {
    const Channel = BroadcastChannel;
    const clone = structuredClone;
    picker.file = undefined;
    vi.useFakeTimers({ toFake: ["setInterval"] });
    const window = {
      setTimeout,
      showOpenFilePicker: async () => [picked()],
      // As Chrome's does, it empties the file.
      showSaveFilePicker: async () => (picked().put(""), picked()),
    };
    const globals = {
      window,
      self: window,
      document: { hidden: false },
      navigator: { locks: locks() },
      addEventListener: () => undefined,
      indexedDB: new IDBFactory(),
      FileSystemFileHandle: DiskFile,
      structuredClone: (value) => (value?.handle ? { ...value } : clone(value)),
      BroadcastChannel: class extends Channel {
        constructor(name) {
          super(name);
          channels.push(this);
        }
      },
      Worker: class extends EventTarget {
        constructor(readonly url) {
          super();
        }
      },
    };
    for (const [name, value] of Object.entries(globals)) vi.stubGlobal(name, value);
  });
  afterEach(async () => {
    // A write that outlived its test would find the browser gone.
    for (const { unsaved } of tabs.splice(0)) await until(() => unsaved.size === 0);
    for (const channel of channels) channel.close();
    channels = [];
    vi.useRealTimers();
    vi.unstubAllGlobals();
    vi.doUnmock("comlink");
    vi.resetModules();
  });
}

export async function openTab() {
  const workers = [];
  vi.resetModules();
  vi.doMock("comlink", () => ({
    expose: (api) =>
      workers.push(
        new Proxy(api, {
          get:
            (_, name) =>
            async (...args) =>
              api[name](...args),
        }),
      ),
    wrap: ({ url }) => workers[String(url).includes("storage") ? 0 : 1],
  }));
  await import("../src/workers/storage.worker");
  await import("../src/workers/files.worker");
  const tab = {
    ...(await import("../src/studio/storage/autosave")),
    ...(await import("../src/studio/storage/disk")),
    ...(await import("../src/studio/storage/link")),
    ...(await import("../src/studio/storage/projects")),
    ...(await import("../src/studio/document/document")),
    ...(await import("../src/studio/document/edits")),
    ...(await import("../src/studio/view/notices")),
    ...(await import("../src/workers/database/projects")),
    ...(await import("../src/workers/database/versions")),
  };
  tabs.push(tab);
  tab.startAutosave();
  tab.watchDisk();
  const key = () => tab.useDocument.getState().key;
  return {
    ...tab,
    key,
    name: () => tab.useDocument.getState().project.name,
    failure: () => tab.useNotices.getState().failure?.text,
    /** As the watch does. */
    lookAtFile: () => tab.withFileLock(key(), () => tab.look(key(), false)),
    async rename(name) {
      tab.revise("Rename", (project) => ({ ...project, name }));
      await until(() => tab.unsaved.size === 0);
    },
  };
}

export async function until(isSo: () => boolean) {
  while (!isSo()) await new Promise((done) => setTimeout(done));
}
