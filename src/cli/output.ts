/**
 * The files that commands write. A command asks for its output before it starts work, so that a refusal comes at once,
 * and gets the function that writes it.
 */
import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, isAbsolute, join, sep } from "node:path";
import { LIMITS } from "../engine/model/limits";
import { InputError } from "../engine/model/problem";
import { FORMAT, PACK_FORMAT } from "../engine/model/project";
import { concerning, isSameFile, isStandardOutput, pathOf, statOf } from "./files";
import { print } from "./print";
import { type Contents, writeWhole } from "./write-whole";

type Write = (contents: Contents) => Promise<void>;

/** Looked for as text, since a damaged project is still someone's work. */
const PROJECT_MARK = new RegExp(`^[^{<]{0,3}\\s*\\{[^]*"format"\\s*:\\s*"(${FORMAT}|${PACK_FORMAT})"`);

/** Where links lead, even to a file that is yet to be made. `..` is left to the system, which follows links first. */
function targetOf(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  const folder = realpathSync.native(dirname(path));
  const target = join(folder, basename(path));
  if (!lstatSync(target, { throwIfNoEntry: false })) return target;
  const link = readlinkSync(target);
  return targetOf(isAbsolute(link) ? link : folder + sep + link);
}

function checkWritable(path: string, inputs: string[]): void {
  if (path === "") throw new InputError("The output needs a name.");
  const present = statOf(path);
  if (present?.isDirectory() || path.endsWith("/") || path.endsWith(sep))
    throw new InputError("This is a folder, not a file.");
  if (present && !present.isFile()) return accessSync(path, constants.W_OK);
  const input =
    present &&
    inputs.find((name) =>
      isSameFile(
        present,
        concerning(name, () => statOf(pathOf(name))),
      ),
    );
  if (input) throw new InputError(`This would replace the input ${input}. Give -o another name.`);
  if (present && isStandardOutput(present)) return;
  // The superuser may write to anything, so the mode is looked at too.
  if (present && (Number(present.mode) & 0o222) === 0)
    throw new InputError("This file is read-only. Make it writable, or give -o another name.");
  if (present) accessSync(path, constants.W_OK);
  accessSync(dirname(targetOf(path)), constants.W_OK);
}

function checkIsNoProject(path: string): void {
  const present = statOf(path);
  if (present?.isFile() && present.size <= LIMITS.fileBytes && PROJECT_MARK.test(readFileSync(path, "utf8")))
    throw new InputError("This is a project, and what would replace it is not. Give -o another name.");
}

/** A device, a pipe and standard output cannot be replaced, and are written to as they are. */
async function write(files: [path: string, contents: Contents][]): Promise<void> {
  const replaced = files.flatMap(([name, contents]) =>
    concerning(name, () => {
      const present = statOf(name);
      if (present && isStandardOutput(present)) print(contents);
      else if (present && !present.isFile()) writeFileSync(name, contents);
      else return [{ name, path: targetOf(name), contents }];
      return [];
    }),
  );
  await writeWhole(replaced);
}

/** For a project. It may replace the project that it was made from, so that one is not among `otherInputs`. */
export function projectOutput(path: string, otherInputs: string[]): Write {
  concerning(path, () => checkWritable(path, otherInputs));
  return (contents) => write([[path, contents]]);
}

/** For anything but a project. */
export function fileOutput(path: string, inputs: string[]): Write {
  concerning(path, () => {
    checkWritable(path, inputs);
    checkIsNoProject(path);
  });
  return (contents) => write([[path, contents]]);
}

/** For files that belong together, in a folder that is made if need be. The contents come in the order of `names`. */
export function folderOutput(
  folder: string,
  names: string[],
  inputs: string[],
): (contents: Contents[]) => Promise<void> {
  const paths = names.map((name) => join(folder, name));
  const home = dirname(paths[0]);
  concerning(folder, () => {
    if (folder === "") throw new InputError("The output needs a name.");
    let nearest = home;
    while (!statOf(nearest) && nearest !== dirname(nearest)) nearest = dirname(nearest);
    if (!statOf(nearest)?.isDirectory()) throw new InputError("This is a file, not a folder.");
    accessSync(nearest, constants.W_OK);
  });
  if (existsSync(home)) for (const path of paths) fileOutput(path, inputs);
  return (contents) => {
    concerning(folder, () => mkdirSync(home, { recursive: true }));
    return write(paths.map((path, i) => [path, contents[i]]));
  };
}
