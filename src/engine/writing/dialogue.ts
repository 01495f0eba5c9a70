/** What is said in an event, by whom, and for how long. */
import { Expander } from "../generation/grammar";
import { capitalise, describeEvent, fill, namesOf } from "../logic/describe";
import { OPEN } from "../logic/formula";
import type { Occurrence } from "../logic/script";
import type { World } from "../logic/world";
import { type Id, lookup } from "../model/ids";
import { LIMITS } from "../model/limits";
import { InputError } from "../model/problem";
import type { Action } from "../model/project";
import { nodesOf } from "../model/trees";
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
}

type Told = Pick<Occurrence, "operator" | "cast" | "card" | "writing">;

const [LEAST_MS, MS_A_LETTER] = [1200, 60];
/** A character of Chinese, Japanese or Korean takes about as long as three letters. */
const DENSE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;

export const readingMs = (text: string): number =>
  Math.max(LEAST_MS, 500 + text.trim().replace(DENSE, "...").length * MS_A_LETTER);

/** A variation depends on the card and its cast alone, so that the board, the preview and every export agree. */
function varied({ source }: World, { card }: Told, { id, text }: Line, names: string[]): string {
  try {
    return new Expander(source.grammar ?? {}, seeded(0, `${card} ${id} ${names}`)).expand(text);
  } catch (error) {
    if (error instanceof InputError) return text;
    throw error;
  }
}

function spoken(world: World, event: Told, lines: Line[], isGrammar: boolean): Spoken[] {
  const [{ operator, cast }, names] = [event, namesOf(world, event.operator, event.cast)];
  return lines.flatMap((line) => {
    const { id, who = "", seconds } = line;
    const slot = operator.roles.findIndex((role) => role.id === who);
    const speaker = slot < 0 ? world.entityById.get(who)?.index : cast[slot];
    const template = isGrammar ? varied(world, event, line, names) : line.text;
    const filled = fill(template, operator.roles, names).trim();
    const text = template.trimStart().startsWith("{") ? capitalise(filled) : filled;
    const name =
      speaker === undefined ? undefined : capitalise(speaker === OPEN ? names[slot] : world.entities[speaker].label);
    return text === ""
      ? []
      : { id, speaker, name, text, ms: seconds === undefined ? readingMs(text) : Math.round(seconds * 1000) };
  });
}

/** The card's own lines, or else the event's. Undefined where neither has any, and its tree speaks for it. */
export function linesIn(world: World, event: Told): Spoken[] | undefined {
  const [own, usual] = [event.writing?.lines, event.operator.event.lines];
  return own ? spoken(world, event, own, false) : usual && spoken(world, event, usual, true);
}

/** The id of the text of a tree's `say` step, which is the nth of them. */
export const sayingId = (table: "events" | "affordances", id: Id, n: number): string => `${table}.${id}.say.${n + 1}`;

function sayings(world: World, table: "events" | "affordances", id: Id, action: Action, depth: number): Line[] {
  let count = 0;
  return (action.tree ? nodesOf(action.tree) : []).flatMap(({ node }): Line[] => {
    if (node.type === "say")
      return [{ id: sayingId(table, id, count++), who: node.who, text: node.text, seconds: node.seconds }];
    const called =
      node.type === "call" && depth < LIMITS.calls ? lookup(world.source.affordances, node.affordance) : undefined;
    if (node.type !== "call" || !called) return [];
    return sayings(world, "affordances", node.affordance, called, depth + 1).map((line) => ({
      ...line,
      who: lookup(node.cast, line.who ?? "") ?? line.who,
    }));
  });
}

/** All that may be said in it, for reading: its lines, or else every `say` step of its tree. */
export function dialogueOf(world: World, event: Told): Spoken[] {
  const { id, event: action } = event.operator;
  const table = world.interactions.get(id)?.operator === event.operator ? "affordances" : "events";
  return linesIn(world, event) ?? spoken(world, event, sayings(world, table, id, action, 0), false);
}

/** What happens, in the author's words if the card has any. */
export const captionOf = (world: World, { operator, cast, writing }: Told): string =>
  writing?.text?.trim()
    ? fill(writing.text.trim(), operator.roles, namesOf(world, operator, cast))
    : describeEvent(world, operator, cast);

/** As a sentence by itself. */
export const fullStop = (text: string): string => capitalise(/[\p{L}\p{N}\p{M}]$/u.test(text) ? `${text}.` : text);
