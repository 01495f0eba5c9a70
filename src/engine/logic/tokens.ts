/** Splits a condition or an expression into names, numbers, texts and marks. */
import { LIMITS } from "../model/limits";
import { InputError } from "../model/problem";
import { KEYWORDS } from "./syntax";

export interface Token {
  text: string;
  isName: boolean;
  /** Digits that are not in quotation marks. They may also be a name. */
  isNumber: boolean;
  isQuoted: boolean;
  column: number;
  /** As it is written. */
  length: number;
  /** For a name: what the parser has taken it for. */
  sort?: "fact" | "kind" | "participant" | "variable";
  /** For a text in single quotation marks: what it says. */
  says?: string;
  /** For an opening bracket: where its partner is, and how many commas of its own lie between them. */
  closer?: number;
  commas: number;
}

const ID = /"([^"]+)"/u;
/** An apostrophe before a letter is part of the text. Any other is doubled. */
const TEXT = /['‘]((?:[^'’]|''|’’|['’](?=[\p{L}\p{N}]))*)(['’]?)/u;
const WORD = /([\p{L}\p{N}](?:[\p{L}\p{N}\p{M}_]|-(?!=))*)/u;
const TOKEN = new RegExp(`${ID.source}|${TEXT.source}|-?\\d+\\.\\d+|${WORD.source}|[!<>+-]=|-\\d+|\\S`, "gu");

function tokenOf(match: RegExpExecArray): Token {
  const [whole, id, inner, end, word]: (string | undefined)[] = match;
  const column = match.index + 1;
  const [{ length }] = match;
  if (end === "") throw new InputError("This text has no closing quotation mark.", `column ${column}`);
  const says = inner?.replace(/(['’])\1/g, "$1");
  if (says !== undefined && says.length > LIMITS.textLength)
    throw new InputError(`A text may have at most ${LIMITS.textLength} characters.`, `column ${column}`);
  const text = (id ?? whole ?? "").toLowerCase();
  const isQuoted = id !== undefined;
  const isName = isQuoted || (word !== undefined && !KEYWORDS.has(text));
  return { text, isName, isNumber: /^-?\d+(\.\d+)?$/.test(match[0]), isQuoted, column, length, says, commas: 0 };
}

/** The last is empty, and stands for the end. */
export function tokensOf(text: string): Token[] {
  const tokens = [...text.matchAll(TOKEN)].map(tokenOf);
  const open: Token[] = [];
  for (const [i, token] of tokens.entries()) {
    const bracket = open.at(-1);
    if (token.isName) continue;
    if (token.text === "(") open.push(token);
    else if (bracket && token.text === ",") bracket.commas++;
    else if (bracket && token.text === ")") {
      bracket.closer = i;
      open.pop();
    }
  }
  return [
    ...tokens,
    { text: "", isName: false, isNumber: false, isQuoted: false, column: text.length + 1, length: 0, commas: 0 },
  ];
}
