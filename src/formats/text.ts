/** Bytes become text here and nowhere else. No code page is guessed, since a wrong guess is silent gibberish. */
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { LIMITS } from "../engine/model/limits";
import { InputError, lineAndColumn } from "../engine/model/problem";

/** What decoding leaves in place of bytes that are not UTF-8. */
export const LOST_LETTER = "\uFFFD";

export function checkFileSize(bytes: number): void {
  if (bytes > LIMITS.fileBytes)
    throw new InputError(`The file is larger than the limit of ${LIMITS.fileBytes / 1e6} MB.`);
}

/** Every reader calls this on the text that it would keep. `placeOf` is given the offset of the letter in `text`. */
export function refuseLostLetters(
  text: string,
  placeOf = (offset: number): string => lineAndColumn(text, offset),
  encoding = "UTF-8",
): void {
  const offset = text.indexOf(LOST_LETTER);
  if (offset >= 0)
    throw new InputError(
      `A letter here cannot be read (${LOST_LETTER}), since the file was saved in another encoding. Save it as ${encoding}, and try again.`,
      placeOf(offset),
    );
}

const OUR_FILE = /"format"\s*:\s*"beatwright-/;
const AS_WE_WRITE = /^\{\s*"(\$schema"|format": ?"beatwright-(pack|save)")/;

/** A file that we wrote may hold the sign itself, which an author once pasted. Then no letter is lost in reading it. */
function holdsOnlyItsOwnSigns(bytes: Uint8Array, text: string): boolean {
  let signs = 0;
  for (let at = bytes.indexOf(0xef); at >= 0; at = bytes.indexOf(0xef, at + 1))
    if (bytes[at + 1] === 0xbf && bytes[at + 2] === 0xbd) signs++;
  return AS_WE_WRITE.test(text) && signs === text.split(LOST_LETTER).length - 1;
}

/**
 * Follows a byte-order mark, or else reads UTF-8, with any line endings. Projects, packs and saved games are checked for
 * lost letters here, since all of their text is kept, and the engine that reads them never sees the bytes.
 */
export function decodeText(bytes: Uint8Array): string {
  checkFileSize(bytes.length);
  const text = legacyHookDecode(bytes)
    .replace(/^\uFEFF+/, "")
    .replace(/\r\n?/g, "\n");
  if (text.includes("\0"))
    throw new InputError("This is not a text file, or not in an encoding that can be told. Save it as UTF-8 text.");
  if (text.includes(LOST_LETTER) && OUR_FILE.test(text) && !holdsOnlyItsOwnSigns(bytes, text)) refuseLostLetters(text);
  return text;
}
