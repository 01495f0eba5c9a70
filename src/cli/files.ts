import {
  existsSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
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
  ENOSPC: "The disk is full.",
};

/** Runs `action`, and names the file in any complaint about it. */
export function concerning<T>(name: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    if (error instanceof InputError) throw new InputError(error.reason, error.place ? `${name}, ${error.place}` : name);
    if (error instanceof Error && "syscall" in error && "code" in error) {
      throw new InputError(CAUSES[String(error.code)] ?? error.message, name);
    }
    throw error;
  }
}

function pathOf(name: string): string {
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
    checkFileSize(statSync(path).size);
    return read(decodeText(readFileSync(path)));
  });
}

export const readSources = (names: string[]): { name: string; text: string }[] =>
  [...new Set(names)].map((name) => readInput(name, (text) => ({ name, text })));

/** Writes the file whole or not at all. A link is followed, and a device or a pipe is written to as it is. */
export function writeOutput(path: string, text: string | Uint8Array): void {
  concerning(path, () => {
    if (existsSync(path) && !statSync(path).isFile()) return writeFileSync(path, text);
    const target = existsSync(path) ? realpathSync(path) : path;
    const draft = `${target}.${process.pid}.part`;
    try {
      writeFileSync(draft, text);
      renameSync(draft, target);
    } finally {
      rmSync(draft, { force: true });
    }
  });
}
