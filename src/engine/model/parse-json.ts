/**
 * JSON.parse with errors that give the line and the cause in every browser, and limits on nesting and size.
 * The text is checked a token at a time, and a fault is worded by what should have come in its place.
 */
import { LIMITS } from "./limits";
import { InputError, lineAndColumn, OutOfReach } from "./problem";

type Expected = "value" | "name" | "colon" | "comma";

/** The names seen so far in an object. A list has none. */
type Container = Set<string> | undefined;

const CUT_SHORT = "The file stops before it is finished. It may have been cut short.";
const MOST_QUOTED = 20;

/** A number, which is unfinished unless it ends in a digit. */
const NUMBER = /-?(?:0|[1-9]\d*)(?:\.(?!\d)|(?:\.\d+)?(?:[eE][+-]?\d*)?)/;
/** A mark, the start of a comment, a number or a word. Of a text, it is only the opening quotation mark. */
const TOKEN = new RegExp(`[{}[\\]:,"]|/[/*]?|${NUMBER.source}|-|[^ \\t\\r\\n{}[\\]:,"/]+`, "g");
const LITERAL = /^(?:true|false|null|-?\d(?:.*\d)?)$/;
/** A sound escape, or else a quotation mark or a character that cannot stand in text. */
const ESCAPE_OR_END = /\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})|([^ !#-[\]-\uFFFF])/g;

/** Where the text that opens at `start` stops: at its closing quotation mark, or at a fault. */
function endOfText(text: string, start: number): number {
  ESCAPE_OR_END.lastIndex = start + 1;
  let match = ESCAPE_OR_END.exec(text);
  while (match && !match[1]) match = ESCAPE_OR_END.exec(text);
  return match?.index ?? text.length;
}

function causeOf(expected: Expected, token: string, open: Container[]): string {
  if (/^\/[/*]/.test(token)) return "JSON allows no comments.";
  if (expected === "value") return `Expected a value, but found ${JSON.stringify(token.slice(0, MOST_QUOTED))}.`;
  if (expected === "name") return "Expected a name in double quotation marks.";
  if (expected === "colon") return "Expected a colon after the name.";
  if (open.length === 0) return "There is more text after the end of the project.";
  return `Expected a comma or ${open.at(-1) ? "}" : "]"}.`;
}

/** Also refuses a key given twice, of which JSON.parse would silently drop one. */
export function parseJson(text: string): unknown {
  const open: Container[] = [];
  let expected: Expected = "value";
  let previous = "";
  let values = 0;

  function fail(cause: string, at: number): never {
    throw new InputError(at < text.length ? cause : CUT_SHORT, lineAndColumn(text, at));
  }

  function countValue(at: number): void {
    if (open.length >= LIMITS.nesting)
      throw new OutOfReach(`The file is nested more than ${LIMITS.nesting} levels deep.`, lineAndColumn(text, at));
    if (++values > LIMITS.values)
      throw new OutOfReach(`A file may have at most ${LIMITS.values} values.`, lineAndColumn(text, at));
    expected = "comma";
  }

  function begin(at: number, names?: Container): void {
    countValue(at);
    open.push(names);
    expected = names ? "name" : "value";
  }

  function end(): void {
    open.pop();
    expected = "comma";
  }

  function addName(name: string, at: number): void {
    const names = open.at(-1);
    if (name === "__proto__") fail('"__proto__" cannot be used as a name.', at);
    if (names?.has(name)) fail(`"${name}" is given twice.`, at);
    names?.add(name);
    expected = "colon";
  }

  function readText(at: number): void {
    const last = endOfText(text, at);
    if (text[last] === "\\") fail("A backslash in text must be written twice.", last);
    if (text[last] !== '"') fail("This text has no closing quotation mark on its line.", last);
    TOKEN.lastIndex = last + 1;
    if (expected === "value") return countValue(at);
    const name = text.slice(at + 1, last);
    addName(name.includes("\\") ? JSON.parse(`"${name}"`) : name, at);
  }

  function read(token: string, at: number): void {
    const names = open.at(-1);
    const isWithin = open.length > 0;
    const mayEnd = isWithin && (expected === "comma" || previous === "{" || previous === "[");
    if (token === '"' && (expected === "value" || expected === "name")) readText(at);
    else if (token === ":" && expected === "colon") expected = "value";
    else if (token === "," && expected === "comma" && isWithin) expected = names ? "name" : "value";
    else if (token === (names ? "}" : "]") && mayEnd) end();
    else if (token === "{" && expected === "value") begin(at, new Set());
    else if (token === "[" && expected === "value") begin(at);
    else if (expected === "value" && LITERAL.test(token)) countValue(at);
    else if (previous === "," && (token === "}" || token === "]")) fail(`JSON allows no comma before ${token}.`, at);
    else fail(causeOf(expected, token, open), at);
    previous = token;
  }

  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) read(match[0], match.index);
  if (open.length > 0 || values === 0) fail(CUT_SHORT, text.length);
  return JSON.parse(text);
}

/** A file's text without its byte-order mark. Throws an InputError if it is empty or too long to be `noun`. */
export function bodyOf(text: string, noun: string): string {
  if (text.length > LIMITS.fileBytes) throw new OutOfReach(`A ${noun} may be at most ${LIMITS.fileBytes / 1e6} MB.`);
  const body = text.replace(/^\uFEFF/, "");
  if (body.trim() === "") throw new InputError("The file is empty.");
  return body;
}
