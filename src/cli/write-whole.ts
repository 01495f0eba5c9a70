import { randomUUID } from "node:crypto";
import { closeSync, fchmodSync, fchownSync, fsync, openSync, renameSync, rmSync, writeFile } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { complaintAbout, concerning, statOf } from "./files";

export type Contents = string | Uint8Array;

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

interface Replacement {
  /** As the user gave it. */
  name: string;
  /** With links followed. */
  path: string;
  contents: Contents;
}

async function writeDraft(draft: string, { path, contents }: Replacement): Promise<void> {
  const old = statOf(path);
  // Made at once, so that a signal cannot come between its being asked for and its being there to remove.
  const file = openSync(draft, "wx", old && Number(old.mode));
  try {
    if (old && process.getuid?.() === 0) fchownSync(file, Number(old.uid), Number(old.gid));
    if (old) fchmodSync(file, Number(old.mode));
    await promisify(writeFile)(file, contents);
    await promisify(fsync)(file);
  } finally {
    closeSync(file);
  }
}

/** Each file is drafted beside its place, and none takes its place until all are on the disk. No draft is left behind. */
export async function writeWhole(files: Replacement[]): Promise<void> {
  const drafts = files.map(({ path }) => join(dirname(path), `.${randomUUID()}.part`));
  const removeDrafts = (): void => drafts.forEach((draft) => rmSync(draft, { force: true }));
  function stop(signal: NodeJS.Signals): void {
    removeDrafts();
    process.kill(process.pid, signal);
  }
  for (const signal of STOP_SIGNALS) process.once(signal, stop);
  try {
    for (const [i, file] of files.entries())
      await writeDraft(drafts[i], file).catch((error: unknown) => {
        throw complaintAbout(file.name, error);
      });
    for (const [i, { name, path }] of files.entries()) concerning(name, () => renameSync(drafts[i], path));
  } finally {
    removeDrafts();
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
  }
}
