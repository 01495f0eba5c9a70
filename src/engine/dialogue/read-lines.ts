/** Reads a list of lines. Once-only lines and barks come to plain conditions and effects, as ways do. */
import { unlessTrue } from "../logic/derive";
import { type Effect, FALSE, TRUE } from "../logic/formula";
import { picking, type Tally, tallyChange, tallyIs } from "../logic/picking";
import { readCondition, readEffects, reporting, type Scope } from "../logic/resolve";
import { allOf } from "../logic/simplify";
import type { Problem } from "../model/problem";
import type { Line } from "../model/writing";
import { sampleOf } from "./braces";
import { readWords } from "./read-words";
import type { CompiledLine, Counted } from "./words";

export interface LineContext {
  scope: Scope;
  tally: (name: string, meaning: string) => Tally;
  /** Whether a text may come to have a variation in it. */
  varies: (text: string) => boolean;
  /** For a faulty condition or effect, by its place within the list. That line is then never said. */
  problems: Problem[];
}

const MOST_QUOTED = 40;

/** The start of a text, for a remark. */
export function quoted(text: string): string {
  const letters = [...sampleOf(text)];
  return `“${letters.slice(0, MOST_QUOTED).join("")}${letters.length > MOST_QUOTED ? "…" : ""}”`;
}

/** A card's own words, or a choice. */
export function readCounted(
  text: string,
  id: string,
  { scope, tally, varies }: Omit<LineContext, "problems">,
): Counted {
  const words = readWords(text, scope, { id });
  if (!varies(text)) return { words };
  const count = tally(`${id}.told`, `the number of times that ${quoted(text)} has come up`);
  return { words, count, counts: [tallyChange(count, "+=", 1)] };
}

function readLine(line: Line, place: string, { scope, tally, varies, problems }: LineContext): CompiledLine {
  const { id, text, once, when = "" } = line;
  const known = problems.length;
  const own = when.trim() === "" ? TRUE : reporting(problems, `${place}.when`, () => readCondition(when, scope));
  const effects = (line.effects ?? []).flatMap(
    (effect, i) => reporting(problems, `${place}.effects[${i}]`, () => readEffects(effect, scope)) ?? [],
  );
  const words = readWords(text, scope, { id, isLine: true });
  if (!own || problems.length > known) return { line, words, when: FALSE, effects: [], counts: [] };
  if (!once && !varies(text)) return { line, words, when: unlessTrue(own), effects, counts: [] };
  const count = tally(`${id}.said`, `the number of times that ${quoted(text)} was said`);
  const condition = once ? allOf([own, tallyIs(count, 0)]) : own;
  const counts = [tallyChange(count, once ? "=" : "+=", 1)];
  return { line, words, count, when: unlessTrue(condition), effects, counts };
}

/** Where a run sets anything, what decides which of it is said matters to the story, and not only to the text. */
function settled(run: CompiledLine[], { tally }: LineContext): CompiledLine[] {
  const ageOf = ({ id, text }: Line): Tally => tally(`${id}.age`, `how long ago ${quoted(text)} was said`);
  const picks = run.length > 1 ? picking(run.map(({ line, when }) => ({ when, age: ageOf(line) }))) : [];
  const matters = run.some(({ effects }) => effects.length > 0);
  return run.map((each, i) => {
    const { line, effects, counts } = each;
    const { when = each.when, effects: ageing = [] } = picks.at(i) ?? {};
    const deciding: Effect[] = [...(line.once ? counts : []), ...ageing];
    if (!matters) return { ...each, when, counts: [...counts, ...ageing] };
    return { ...each, when, effects: [...effects, ...deciding], counts: line.once ? [] : counts };
  });
}

export function readLines(lines: Line[], context: LineContext): CompiledLine[][] {
  const runs: CompiledLine[][] = [];
  for (const [i, line] of lines.entries()) {
    if (!line.or || i === 0) runs.push([]);
    runs[runs.length - 1].push(readLine(line, `lines[${i}]`, context));
  }
  return runs.map((run) => settled(run, context));
}
