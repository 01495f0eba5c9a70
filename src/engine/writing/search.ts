/** Search and replace in a project's words. Names in braces and the syntax of a grammar are never touched. */
import type { Project } from "../model/project";
import { mapTexts, type Text, textsOf } from "./texts";

export interface Query {
  text: string;
  matchesCase?: boolean;
  isWholeWord?: boolean;
}

export interface Hit extends Text {
  /** Its number among the project's texts. */
  index: number;
  /** Where each match starts and ends. */
  spans: [number, number][];
}

const ROLES = /\{[^{}\s]*\}/g;
const GRAMMAR = /\\.|\{[^{}\s]*\}|#[^#\s]*#|\[[^:\]]*:/g;
const LETTER = "[\\p{L}\\p{N}\\p{M}]";

function finder({ text: wanted, matchesCase, isWholeWord }: Query): (text: Text) => Hit["spans"] {
  const literal = wanted.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const pattern = new RegExp(
    isWholeWord ? `(?<!${LETTER})${literal}(?!${LETTER})` : literal,
    matchesCase ? "gu" : "giu",
  );
  const spansOf = (text: string, each: RegExp): Hit["spans"] =>
    [...text.matchAll(each)].map(({ index, 0: found }) => [index, index + found.length]);
  return ({ text, isGrammar, isStock }) => {
    const spans = wanted === "" || isStock ? [] : spansOf(text, pattern);
    const syntax = spans.length > 0 ? spansOf(text, isGrammar ? GRAMMAR : ROLES) : [];
    return spans.filter(([from, to]) => !syntax.some(([start, end]) => from < end && to > start));
  };
}

export function search(project: Project, query: Query): Hit[] {
  const find = finder(query);
  return textsOf(project)
    .map((text, index) => ({ ...text, index, spans: find(text) }))
    .filter(({ spans }) => spans.length > 0);
}

/** Everywhere, or with `only`, in the text of that number. */
export function replaced(project: Project, query: Query, replacement: string, only?: number): Project {
  const find = finder(query);
  let index = -1;
  return mapTexts(project, (each) => {
    const spans = ++index === (only ?? index) ? find(each) : [];
    const words = each.isGrammar ? replacement.replace(/[\\#[\]]/g, "\\$&") : replacement;
    return spans.reduceRight((text, [from, to]) => text.slice(0, from) + words + text.slice(to), each.text);
  });
}
