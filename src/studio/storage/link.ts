/** Which file on disk the open project keeps to, and whether something else has changed it. Every tab shares the link. */
import { create } from "zustand";
import type { Project } from "../../engine/model/project";
import { database, type Link } from "../../workers/database/open";
import { useDocument } from "../document/document";
import { randomId } from "../document/random-id";
import { fileOf } from "./files";

interface Disk {
  link?: Link;
  /** The version that the file has, if it is one of this sitting. */
  written?: Project;
  /** The file, where something else has changed it. */
  changed?: File;
  /** The file has been moved or deleted. */
  isGone?: boolean;
}

const WATCH_MS = 1500;

export const useDisk = create<Disk>(() => ({}));

/** The files that this tab has been shown, whether or not it could open them. */
export const knownFiles = new Set<FileSystemFileHandle>();

/** What the last look found, so that the next need not do its work again. */
let seen: { stamp?: string; modifiedAt?: number; project?: Project } = {};

const isOpen = (key: string): boolean => useDocument.getState().key === key;

export async function digestOf(file: Blob): Promise<string> {
  return new Uint32Array(await crypto.subtle.digest("SHA-256", await file.arrayBuffer())).join();
}

const lockOf = (key: string): string => `beatwright file ${key}`;

/** A file and its link change one after the other, and no tab may look between the two. */
export const withFileLock = async <T>(key: string, work: () => Promise<T>): Promise<T> =>
  navigator.locks.request(lockOf(key), work);

export async function linkTo(
  key: string,
  handle: FileSystemFileHandle,
  contents: Blob,
  written?: Project,
): Promise<void> {
  // A copy, since a browser's File cannot be read once the file on disk has changed.
  const base = new Blob([await contents.arrayBuffer()]);
  const link = { handle, digest: await digestOf(base), base, stamp: randomId() };
  try {
    await (await database()).put("links", link, [key]);
    if (isOpen(key)) seen = { stamp: link.stamp };
  } catch {
    // Without storage, the link still lasts as long as the tab.
  }
  if (isOpen(key)) useDisk.setState({ link, written }, true);
}

/** Takes up the link that another tab, or an earlier sitting, has left. */
async function followLink(key: string): Promise<void> {
  const stored = await database()
    .then((base) => base.get("links", [key]))
    .catch(() => undefined);
  if (!isOpen(key)) return;
  if (stored && (stored.stamp ?? stored.digest) !== seen.stamp) {
    seen = { stamp: stored.stamp ?? stored.digest };
    useDisk.setState({ link: stored }, true);
  }
  const { link, written } = useDisk.getState();
  const { project, change } = useDocument.getState();
  // An edit made here since the last look cannot be in the file, so it is not worth writing the project out to see.
  if (!link || project === written || project === seen.project || (seen.project && change && !change.isForeign)) return;
  seen.project = project;
  const isWritten = (await digestOf(await fileOf(project))) === link.digest;
  if (isWritten && useDisk.getState().link === link) useDisk.setState({ written: project });
}

/**
 * Answers with the file if it is not as the studio left it. One that is gone, or may not yet be read, has no changes to
 * lose. The caller holds the lock.
 */
export async function look(key: string, isThorough = true): Promise<File | undefined> {
  await followLink(key);
  const { link } = useDisk.getState();
  if (!link || !isOpen(key)) return undefined;
  let isGone = false;
  const file = await link.handle.getFile().catch((error: unknown) => {
    isGone = error instanceof DOMException && error.name === "NotFoundError";
    return undefined;
  });
  if (file && file.lastModified === seen.modifiedAt && !isThorough) return useDisk.getState().changed;
  const changed = file && (await digestOf(file)) !== link.digest ? file : undefined;
  const now = useDisk.getState();
  if (now.link !== link) return undefined;
  seen.modifiedAt = file?.lastModified;
  if (changed !== now.changed || isGone !== now.isGone) useDisk.setState({ changed, isGone });
  return changed;
}

/** Passes over a file that some tab is busy with. */
async function glance(): Promise<void> {
  const { key } = useDocument.getState();
  if (key === undefined) return;
  await navigator.locks.request(lockOf(key), { ifAvailable: true }, (lock) => lock && look(key, false));
}

export function watchDisk(): void {
  useDocument.subscribe(({ key }, before) => {
    if (key === before.key) return;
    seen = {};
    useDisk.setState({}, true);
    glance().catch(() => undefined);
  });
  setInterval(() => document.hidden || glance().catch(() => undefined), WATCH_MS);
}
