import { type BigIntStats, fstatSync, readdirSync, readFileSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { InputError } from "../engine/model/problem";
import { checkFileSize, decodeText } from "../formats/text";

/** The built studio, which stands beside the built command line. */
export const STUDIO_FOLDER = fileURLToPath(new URL(/* @vite-ignore */ "../studio/", import.meta.url));

const CAUSES: Record<string, string> = {
  ENOENT: "There is no such file or folder.",
  ENOTDIR: "Part of the path is not a folder.",
  EISDIR: "This is a folder, not a file.",
  EEXIST: "This is a file, not a folder.",
  EACCES: "Permission was denied.",
  EPERM: "Permission was denied.",
  EROFS: "The disk is read-only.",
  ENOSPC: "The disk is full.",
  EDQUOT: "The disk is full.",
  EFBIG: "The file would be larger than the system allows.",
  ELOOP: "Its links lead round in a circle.",
  ENAMETOOLONG: "The name is too long.",
};

/** Names the file in an error that is about it. Any other error is a fault of ours, and stays as it is. */
export function complaintAbout(name: string, error: unknown): unknown {
  if (error instanceof InputError) return new InputError(error.reason, error.place ? `${name}, ${error.place}` : name);
  if (error instanceof Error && "syscall" in error && "code" in error)
    return new InputError(CAUSES[String(error.code)] ?? error.message, name);
  return error;
}

/** Runs `action`, and names the file in any complaint about it. */
export function concerning<T>(name: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw complaintAbout(name, error);
  }
}

/** With big integers, since Windows numbers its files beyond what a double can tell apart. */
export const statOf = (path: string): BigIntStats | undefined =>
  statSync(path, { bigint: true, throwIfNoEntry: false });

/** However each was reached: by another spelling, or by a link of either kind. */
export const isSameFile = (one: BigIntStats, other: BigIntStats | undefined): boolean =>
  one.dev === other?.dev && one.ino === other.ino;

export const isStandardOutput = (file: BigIntStats): boolean =>
  file.ino !== 0n && isSameFile(file, fstatSync(process.stdout.fd, { bigint: true }));

export function pathOf(name: string): string {
  if (!name.startsWith("example:")) return name;
  const folder = `${STUDIO_FOLDER}examples/`;
  const examples = readdirSync(folder).flatMap((file) => /^(.*)\.story\.json$/.exec(file)?.[1] ?? []);
  const example = name.slice("example:".length);
  if (!examples.includes(example)) throw new InputError(`There is no such example. There are: ${examples.join(", ")}.`);
  return `${folder}${example}.story.json`;
}

export function readInput<T>(name: string, read: (text: string) => T): T {
  return concerning(name, () => {
    const path = pathOf(name);
    const file = statSync(path, { bigint: true });
    if (file.isFile() && isStandardOutput(file))
      throw new InputError("Standard output goes to this file, which is an input.");
    checkFileSize(Number(file.size));
    return read(decodeText(readFileSync(path)));
  });
}

export const readSources = (names: string[]): { name: string; text: string }[] =>
  [...new Set(names)].map((name) => readInput(name, (text) => ({ name, text })));
