import { LIMITS } from "../engine/model/limits";
import { InputError } from "../engine/model/problem";

/** Browsers and Node both have it, and this layer is compiled with the types of neither. */
declare const TextDecoder: new (
  encoding: string,
  options?: { fatal: boolean },
) => { decode(bytes: Uint8Array): string };

export function checkFileSize(bytes: number): void {
  if (bytes > LIMITS.fileBytes)
    throw new InputError(`The file is larger than the limit of ${LIMITS.fileBytes / 1e6} MB.`);
}

function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0)) return "utf-16le";
  return (first === 0xfe && second === 0xff) || (first === 0 && second > 0) ? "utf-16be" : "utf-8";
}

/** A text file however it was saved: UTF-8, UTF-16 or else Windows-1252, with any line endings. */
export function decodeText(bytes: Uint8Array): string {
  checkFileSize(bytes.length);
  let text: string;
  try {
    text = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    text = new TextDecoder("windows-1252").decode(bytes);
  }
  if (text.includes("\0")) throw new InputError("This is not a text file.");
  return text.replace(/^\uFEFF+/, "").replace(/\r\n?/g, "\n");
}
