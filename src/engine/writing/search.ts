/** Search and replace in a project's words. What is code in braces and the syntax of a grammar are never touched. */
import { everyPiece, literal, piecesIn } from "../dialogue/braces";
import type { Project } from "../model/project";
import { changedIds, labelOf, type RowChange, withRows } from "../model/tables";
import { relabellings, withVisitsRenamed } from "../model/visits";
import { mapBoardTexts } from "./board-texts";
import { type ListedText, mapTexts, type Text, textsOf } from "./texts";

export interface Query {
  text: string;
  matchesCase?: boolean;
  isWholeWord?: boolean;
}

export interface Hit extends ListedText {
  /** Its number among the project's texts. */
  index: number;
  /** Where each match starts and ends. */
  spans: [number, number][];
}

const ROLES = /\{[^{}\s]*\}/g;
const ESCAPES = /\\+[{|}]/g;
const GRAMMAR = /\\.|#[^#\s{}]*#|\[[^:\]]*:/g;
const LETTER = "[\\p{L}\\p{N}\\p{M}]";

function finder({ text: wanted, matchesCase, isWholeWord }: Query): (text: Text) => Hit["spans"] {
  const literal = wanted.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const pattern = new RegExp(
    isWholeWord ? `(?<!${LETTER})${literal}(?!${LETTER})` : literal,
    matchesCase ? "gu" : "giu",
  );
  const spansOf = (text: string, each: RegExp): Hit["spans"] =>
    [...text.matchAll(each)].map(({ index, 0: found }) => [index, index + found.length]);
  return ({ text, isGrammar, isStock, braces }) => {
    const spans = wanted === "" || isStock ? [] : spansOf(text, pattern);
    if (spans.length === 0) return spans;
    const syntax = [...spansOf(text, braces ? ESCAPES : ROLES), ...(isGrammar ? spansOf(text, GRAMMAR) : [])];
    const prose = braces && everyPiece(piecesIn(text)).filter(({ type }) => type === "text");
    return spans
      .filter(([from, to]) => !syntax.some(([start, end]) => from < end && to > start))
      .filter(([from, to]) => !prose || prose.some((piece) => from >= piece.from && to <= piece.to));
  };
}

export function search(project: Project, query: Query): Hit[] {
  const find = finder(query);
  const texts = textsOf(project);
  mapBoardTexts(project, (each) => {
    texts.push({ ...each, context: labelOf(project, { table: "arcs", id: each.place.split(".")[1] }) });
    return each.text;
  });
  return texts.map((text, index) => ({ ...text, index, spans: find(text) })).filter(({ spans }) => spans.length > 0);
}

/** So that no sign in it is syntax at that column of the text. */
function asProse(words: string, { text, isGrammar, braces }: Text, at: number): string {
  if (isGrammar) return words.replace(braces ? /[\\#[\]{|}]/g : /[\\#[\]]/g, "\\$&");
  if (!braces) return words;
  const around = everyPiece(piecesIn(text)).filter(({ type, from, to }) => type !== "text" && from < at && at < to);
  const own = literal(words, around.length > 0 ? "{|}" : "{}");
  return around.some(({ type }) => type === "plural" || type === "selectordinal") ? own.replaceAll("#", "\\#") : own;
}

/** Everywhere, or with `only`, in the text of that number. */
export function replaced(project: Project, query: Query, replacement: string, only?: number): Project {
  const find = finder(query);
  let index = -1;
  function edit(each: Text): string {
    const spans = ++index === (only ?? index) ? find(each) : [];
    return spans.reduceRight(
      (text, [from, to]) => text.slice(0, from) + asProse(replacement, each, from) + text.slice(to),
      each.text,
    );
  }
  const next = mapBoardTexts(mapTexts(project, edit), edit);
  const arcs = changedIds(project.arcs, next.arcs).map((id): RowChange => ({
    table: "arcs",
    id,
    row: withVisitsRenamed(next.arcs[id], relabellings(project.arcs[id], next.arcs[id])),
  }));
  return withRows(next, arcs);
}
