/** Standard output. Every result goes through `print`, so that none is cut short without a word. */
import { fstatSync, writeFileSync } from "node:fs";
import { concerning } from "./files";

export const STANDARD_OUTPUT = "standard output";

/** Answers false if a pipe is full, and the caller would do well to wait for it to drain. */
export function print(contents: string | Uint8Array): boolean {
  if (!fstatSync(process.stdout.fd).isFile()) return process.stdout.write(contents);
  // Node's stream for a file takes no notice when the disk has room for only part of a write.
  concerning(STANDARD_OUTPUT, () => writeFileSync(process.stdout.fd, contents));
  return true;
}

export const printLine = (line: string): boolean => print(`${line}\n`);

export const printJson = (value: unknown): boolean => printLine(JSON.stringify(value));
