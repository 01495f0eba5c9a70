/** JSON.parse with errors that give the line and the cause in every browser, and a limit on nesting. */
import { LIMITS } from "./limits";
import { InputError, lineAndColumn, OutOfReach } from "./problem";

const SPACE = /[ \t\r\n]*/y;
const WORD = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})/y;

/** Also refuses a key given twice, of which JSON.parse would silently drop one. */
export function parseJson(text: string): unknown {
  let at = 0;
  let values = 0;

  function fail(reason: string): never {
    const cause = at >= text.length ? "The file stops before it is finished. It may have been cut short." : reason;
    throw new InputError(cause, lineAndColumn(text, at));
  }

  function skip(pattern: RegExp): boolean {
    pattern.lastIndex = at;
    if (!pattern.test(text)) return false;
    at = pattern.lastIndex;
    return true;
  }

  function take(mark: string): boolean {
    skip(SPACE);
    if (text[at] !== mark) return false;
    at++;
    return true;
  }

  function restOfString(): void {
    while (text[at] !== '"') {
      if (!(text.charCodeAt(at) >= 32)) fail("This text has no closing quotation mark on its line.");
      if (text[at] !== "\\") at++;
      else if (!skip(ESCAPE)) fail("A backslash in text must be written twice.");
    }
    at++;
  }

  function key(seen: Set<string>): void {
    if (!take('"')) fail("Expected a name in double quotation marks.");
    const start = at;
    restOfString();
    const name = text.slice(start, at - 1);
    if (seen.has(name) || name === "__proto__") {
      at = start - 1;
      fail(seen.has(name) ? `"${name}" is given twice.` : '"__proto__" cannot be used as a name.');
    }
    seen.add(name);
    if (!take(":")) fail("Expected a colon after the name.");
  }

  function value(depth: number): void {
    if (depth > LIMITS.nesting)
      throw new OutOfReach(`The file is nested more than ${LIMITS.nesting} levels deep.`, lineAndColumn(text, at));
    if (++values > LIMITS.values)
      throw new OutOfReach(`A file may have at most ${LIMITS.values} values.`, lineAndColumn(text, at));
    if (take('"')) return restOfString();
    const close = take("{") ? "}" : take("[") ? "]" : undefined;
    if (!close) return skip(WORD) ? undefined : fail(`Expected a value, but found ${JSON.stringify(text[at])}.`);
    if (take(close)) return;
    const seen = close === "}" ? new Set<string>() : undefined;
    do {
      if (seen) key(seen);
      value(depth + 1);
    } while (take(","));
    if (!take(close)) fail(`Expected a comma or ${close}.`);
  }

  value(1);
  skip(SPACE);
  if (at < text.length) fail("There is more text after the end of the project.");
  return JSON.parse(text);
}
