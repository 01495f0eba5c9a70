/** What is said in an event, by whom, and for how long. */
import { Expander } from "../generation/grammar";
import { capitalise, describeEvent, fill, namesOf, withAmounts } from "../logic/describe";
import { type Formula, OPEN } from "../logic/formula";
import type { Occurrence } from "../logic/script";
import type { Routine, Step, World } from "../logic/world";
import { type Id } from "../model/ids";
import { InputError } from "../model/problem";
import type { Line } from "../model/writing";
import { seeded } from "../structures/random";

export interface Spoken {
  id: string;
  /** OPEN where the speaker's slot is. Narration has none. */
  speaker?: number;
  /** What to call the speaker. */
  name?: string;
  text: string;
  ms: number;
  /** Where the tree chooses among lines, the condition over the cast on which it says this one. */
  when?: Formula;
}

type Told = Pick<Occurrence, "operator" | "cast" | "card" | "writing">;

const LEAST_MS = 1200;
const MS_A_LETTER = 60;
/** A character of Chinese, Japanese or Korean takes about as long as three letters. */
const DENSE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;

export const readingMs = (text: string): number =>
  Math.max(LEAST_MS, 500 + text.trim().replace(DENSE, "...").length * MS_A_LETTER);

/** A variation depends on the card and its cast alone, so that the board, the preview and every export agree. */
function varied({ source }: World, { card }: Told, { id, text }: Line, names: string[]): string {
  try {
    return new Expander(source.grammar ?? {}, seeded(0, `${card} ${id} ${names}`)).say(text);
  } catch (error) {
    if (error instanceof InputError) return text;
    throw error;
  }
}

function spoken(world: World, event: Told, lines: Line[], isGrammar: boolean): Spoken[] {
  const { operator, cast } = event;
  const { writtenIn } = world.source;
  const names = namesOf(world, event.operator, event.cast);
  return lines.flatMap((line) => {
    const { id, who = "", seconds } = line;
    const slot = operator.roles.findIndex((role) => role.id === who);
    const speaker = slot < 0 ? world.entityById.get(who)?.index : cast[slot];
    const template = isGrammar ? varied(world, event, line, names) : line.text;
    const filled = fill(withAmounts(template, operator), operator.roles, names).trim();
    const text = template.trimStart().startsWith("{") ? capitalise(filled, writtenIn) : filled;
    const name =
      speaker === undefined
        ? undefined
        : capitalise(speaker === OPEN ? names[slot] : world.entities[speaker].label, writtenIn);
    return text === ""
      ? []
      : { id, speaker, name, text, ms: seconds === undefined ? readingMs(text) : Math.round(seconds * 1000) };
  });
}

/** The card's own lines, or else the event's. Undefined where neither has any, and its tree speaks for it. */
export function linesIn(world: World, event: Told): Spoken[] | undefined {
  const own = event.writing?.lines;
  const usual = event.operator.event.lines;
  return own ? spoken(world, event, own, false) : usual && spoken(world, event, usual, true);
}

/** The id of the text of a tree's `say` step. */
export const sayingId = (table: "events" | "affordances", id: Id, step: Id): string => `${table}.${id}.say.${step}`;

/** What must hold for a branch to be taken, as far as its own conditions say. */
const testsOf = (node: Routine): Formula[] =>
  node.type === "condition" ? [node.test] : node.type === "sequence" ? node.children.flatMap(testsOf) : [];

function sayings(node: Routine, tests: Formula[]): { step: Extract<Step, { type: "say" }>; tests: Formula[] }[] {
  if (node.type === "leaf") return node.leaf.type === "say" ? [{ step: node.leaf, tests }] : [];
  if (node.type === "loop") return sayings(node.child, tests);
  if (node.type !== "selector")
    return "children" in node ? node.children.flatMap((child) => sayings(child, tests)) : [];
  const failed = node.children.map((child): Formula => ({ op: "not", of: conjunction(testsOf(child)) }));
  return node.children.flatMap((child, i) => sayings(child, [...tests, ...failed.slice(0, i), ...testsOf(child)]));
}

const conjunction = (parts: Formula[]): Formula => (parts.length === 1 ? parts[0] : { op: "and", parts });

/** All that may be said in it: its lines, or else the `say` steps of its tree. */
export function dialogueOf(world: World, event: Told): Spoken[] {
  const { operator, cast } = event;
  const lines = linesIn(world, event);
  const table = world.interactions.get(operator.id)?.operator === operator ? "affordances" : "events";
  if (lines ?? !operator.routine) return lines ?? [];
  return sayings(operator.routine, []).flatMap(({ step: { who, text, ms, id: step, from }, tests }) => {
    const id = from === undefined ? sayingId(table, operator.id, step) : sayingId("affordances", from, step);
    const line = { id, who: who < 0 ? operator.roles[~who].id : world.entities[who].id, text, seconds: ms / 1000 };
    const when = tests.length > 0 && !cast.includes(OPEN) ? conjunction(tests) : undefined;
    return spoken(world, event, [line], false).map((said) => ({ ...said, when }));
  });
}

/** What happens, in the author's words if the card has any. */
export const captionOf = (world: World, { operator, cast, writing }: Told): string =>
  writing?.text?.trim()
    ? fill(withAmounts(writing.text.trim(), operator), operator.roles, namesOf(world, operator, cast))
    : describeEvent(world, operator, cast);
