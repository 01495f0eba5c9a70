/** The words and marks of Sabre's language. Letter case matters in it. */
import { LIMITS } from "../../engine/model/limits";
import { fail, placeOf, type Source } from "../pddl/expressions";
import { refuseLostLetters } from "../text";

export interface Token {
  text: string;
  source: Source;
  offset: number;
  /** For an opening bracket: what is inside. The closing one has no token. */
  inside?: Token[];
}

const TOKEN = /\/\/[^\n\r]*|\/\*[^]*?(?:\*\/|$)|-?\d+(?:\.\d+)?(?![\p{L}_])|[\p{L}\p{N}\p{M}_]+|[=!<>]=|\S/gu;
const CLOSERS: Partial<Record<string, string>> = { "(": ")", "{": "}" };
const MOST_TOKENS = 1_000_000;

export const isName = (token: Token | undefined): token is Token => /^[\p{L}_]/u.test(token?.text ?? "");

export function tokensOf(source: Source): Token[] {
  const top: Token[] = [];
  const open: Token[] = [];
  let count = 0;
  for (const { 0: text, index: offset } of source.text.matchAll(TOKEN)) {
    const token: Token = { text, source, offset };
    if (text.startsWith("/*") && !text.slice(2).endsWith("*/")) fail(token, "This comment is never closed.");
    if (text.startsWith("//") || text.startsWith("/*")) continue;
    refuseLostLetters(text, (at) => placeOf({ source, offset: offset + at }));
    if (++count > MOST_TOKENS) fail(token, `The file has more than ${MOST_TOKENS} words and marks.`);
    if (text === ")" || text === "}") {
      if (CLOSERS[open.pop()?.text ?? ""] !== text) fail(token, "This bracket closes nothing of its sort.");
      continue;
    }
    (open.at(-1)?.inside ?? top).push(token);
    if (!CLOSERS[text]) continue;
    token.inside = [];
    if (open.push(token) > LIMITS.sabreNesting)
      fail(token, `This is nested more than ${LIMITS.sabreNesting} levels deep.`);
  }
  const unclosed = open.pop();
  return unclosed ? fail(unclosed, "This bracket is never closed.") : top;
}

/** The stretches between a mark, each with the token after it, if there is one. None, for no tokens. */
export function splitAt(tokens: Token[], mark: string): { part: Token[]; end?: Token }[] {
  const parts: { part: Token[]; end?: Token }[] = [{ part: [] }];
  for (const token of tokens) {
    const last = parts[parts.length - 1];
    if (token.text !== mark) last.part.push(token);
    else {
      last.end = token;
      parts.push({ part: [] });
    }
  }
  return tokens.length > 0 ? parts : [];
}
