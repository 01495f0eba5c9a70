/**
 * JSON.parse with errors that give the line and the cause in every browser, and limits on nesting and size.
 * jsonc-parser finds the faults. Its codes name the token that it met, so the wording goes by what should have come.
 */
import { visit } from "jsonc-parser";
import { LIMITS } from "./limits";
import { InputError, lineAndColumn, OutOfReach } from "./problem";

type Expected = "value" | "name" | "colon" | "comma";

/** The names seen so far in an object. A list has none. */
type Container = Set<string> | undefined;

const CUT_SHORT = "The file stops before it is finished. It may have been cut short.";
const MOST_QUOTED = 20;

/** A sound escape, or else a character that cannot stand in text. */
const ESCAPE_OR_FAULT = /\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})|([^ -[\]-\uFFFF])/g;

/** jsonc-parser blames the whole of a text, which may be a long line. */
function faultWithin(token: string): number {
  for (const match of token.matchAll(ESCAPE_OR_FAULT)) if (match[1]) return match.index;
  return token.length;
}

const PADDING = /(?<![ \t])[ \t]{10000}/;

/**
 * jsonc-parser gathers a run of blanks one at a time, which takes gigabytes where a file is padded with them.
 * Line breaks cost it nothing, and leave every offset as it was.
 */
function withoutPadding(text: string): string {
  if (!PADDING.test(text)) return text;
  let isQuoted = false;
  return text.replace(/\\.|"|[ \t]+/g, (found) => {
    if (found === '"') isQuoted = !isQuoted;
    return isQuoted || found.trim() ? found : "\n".repeat(found.length);
  });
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
  let values = 0;

  function fail(cause: string, at: number): never {
    throw new InputError(at < text.length ? cause : CUT_SHORT, lineAndColumn(text, at));
  }

  /** Throwing from here stops the parser before it goes any deeper. */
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

  function report(at: number, length: number): never {
    const token = text.slice(at, at + length);
    if (token[0] === '"' && (expected === "value" || expected === "name")) {
      const fault = at + faultWithin(token);
      if (text[fault] === "\\") fail("A backslash in text must be written twice.", fault);
      fail("This text has no closing quotation mark on its line.", fault);
    }
    if (/^[\]}]/.test(token) && text.slice(0, at).trimEnd().endsWith(","))
      fail(`JSON allows no comma before ${token}.`, at);
    fail(causeOf(expected, token, open), at);
  }

  visit(
    withoutPadding(text),
    {
      onObjectBegin: (at) => begin(at, new Set()),
      onArrayBegin: (at) => begin(at),
      onObjectEnd: end,
      onArrayEnd: end,
      onObjectProperty: addName,
      onLiteralValue: (_value, at) => countValue(at),
      onSeparator: (mark) => {
        expected = mark === "," && open.at(-1) ? "name" : "value";
      },
      onError: (_code, at, length) => report(at, length),
    },
    { disallowComments: true },
  );
  return JSON.parse(text);
}

/** A file's text without its byte-order mark. Throws an InputError if it is empty or too long to be `noun`. */
export function bodyOf(text: string, noun: string): string {
  if (text.length > LIMITS.fileBytes) throw new OutOfReach(`A ${noun} may be at most ${LIMITS.fileBytes / 1e6} MB.`);
  const body = text.replace(/^\uFEFF/, "");
  if (body.trim() === "") throw new InputError("The file is empty.");
  return body;
}
