/** What is said in an event, by whom, and for how long. The runtime, the preview and every export ask here. */
import { Expander } from "../generation/grammar";
import { symbolsUsedBy } from "../generation/grammar-syntax";
import { audienceOf, capitalise, scopeFor, wordsOfEvent } from "../logic/describe";
import { holds, outcomeOf } from "../logic/evaluate";
import { type Effect, type Formula, OPEN, valueOf } from "../logic/formula";
import type { Tally } from "../logic/picking";
import { DRAFT, type Occurrence } from "../logic/script";
import type { State } from "../logic/state";
import type { Operator, Routine, Step, World } from "../logic/world";
import { type Id, lookup } from "../model/ids";
import { unlessFaulty } from "../model/problem";
import { stockWord } from "../model/stock-words";
import type { Line } from "../model/writing";
import { seeded } from "../structures/random";
import { asSentence } from "../writing/sentences";
import { hasVariation } from "./braces";
import { readLines } from "./read-lines";
import { readWords } from "./read-words";
import { readingMs } from "./reading-time";
import { type Audience, render } from "./render";
import type { CompiledLine, Counted } from "./words";

export interface Spoken {
  id: string;
  /** OPEN where the speaker's slot is. Narration has none. */
  speaker?: number;
  /** What to call the speaker. */
  name?: string;
  text: string;
  ms: number;
  tags?: string[];
  /** It is said only if this condition over the cast holds. */
  when?: Formula;
}

type Told = Pick<Occurrence, "operator" | "cast" | "card" | "speech">;

const usualRuns = new WeakMap<Operator, CompiledLine[][]>();

/** An event's lines are counted wherever they are said, so its barks take turns from card to card. */
function runsOfEvent(world: World, operator: Operator): CompiledLine[][] | undefined {
  const { lines } = operator.event;
  const { tallies, source } = world;
  const known = usualRuns.get(operator);
  if (!lines || known) return known;
  const grammar = source.grammar ?? {};
  const runs = readLines(
    lines.map((line) => ({ ...line, effects: undefined })),
    {
      scope: scopeFor(world, operator),
      tally: (name, meaning): Tally => ({
        op: "value",
        predicate: tallies.predicate,
        args: [tallies.numberOf(`/${name}`, meaning)],
      }),
      varies: (text) =>
        [text, ...[...symbolsUsedBy(grammar, [text])].flatMap((symbol) => lookup(grammar, symbol) ?? [])].some(
          hasVariation,
        ),
      problems: [],
    },
  );
  usualRuns.set(operator, runs);
  return runs;
}

/** The grammar's choices depend on the card and its cast alone, so that the board, the preview and every export agree. */
export function expandedText(world: World, event: Told, { id, text }: Line): string {
  if (!/[#[\]\\]/.test(text)) return text;
  const draw = seeded(0, `${event.card} ${id} ${audienceOf(world, event).names}`);
  return unlessFaulty(() => new Expander(world.source.grammar ?? {}, draw).say(text)) ?? text;
}

function expanded(world: World, event: Told, compiled: CompiledLine): CompiledLine {
  const { line } = compiled;
  const text = expandedText(world, event, line);
  if (text === line.text) return compiled;
  return { ...compiled, words: readWords(text, scopeFor(world, event.operator), { id: line.id, isLine: true }) };
}

/** The card's own lines, or else the event's. Undefined where neither has any, and its tree speaks for it. */
function writtenRuns(world: World, event: Told): CompiledLine[][] | undefined {
  return (
    event.speech?.runs ??
    runsOfEvent(world, event.operator)?.map((run) => run.map((line) => expanded(world, event, line)))
  );
}

export const hasLines = ({ speech, operator }: Told): boolean => (speech?.runs ?? operator.event.lines) !== undefined;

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

function runsOfTree(world: World, { operator, cast }: Told): CompiledLine[][] {
  const table = world.source.affordances[operator.id] === operator.event ? "affordances" : "events";
  return (operator.routine ? sayings(operator.routine, []) : []).map(({ step, tests }) => {
    const { who, words, ms, from } = step;
    const id = from === undefined ? sayingId(table, operator.id, step.id) : sayingId("affordances", from, step.id);
    const line = { id, who: who < 0 ? operator.roles[~who].id : world.entities[who].id, text: "", seconds: ms / 1000 };
    const when = tests.length > 0 && !cast.includes(OPEN) ? conjunction(tests) : undefined;
    return [{ line, words, when, effects: [], counts: [] }];
  });
}

/** All that may be said in it, in runs of alternatives: its lines, or else the `say` steps of its tree. */
export const runsOf = (world: World, event: Told): CompiledLine[][] =>
  writtenRuns(world, event) ?? runsOfTree(world, event);

export function speakerOf(world: World, event: Told, { line }: CompiledLine): Pick<Spoken, "speaker" | "name"> {
  const slot = event.operator.roles.findIndex((role) => role.id === line.who);
  const speaker = slot < 0 ? world.entityById.get(line.who ?? "")?.index : valueOf(~slot, event.cast);
  if (speaker === undefined) return {};
  const name = speaker === OPEN ? audienceOf(world, event).names[slot] : world.entities[speaker].label;
  return { speaker, name: capitalise(name, world.source.writtenIn) };
}

/** A line that comes to no words is not said. */
function spoken(world: World, event: Told, compiled: CompiledLine, audience: Audience): Spoken[] {
  const { id, seconds, tags } = compiled.line;
  const text = render(compiled, audience);
  if (text === "") return [];
  const timed = /\p{Nd}/u.test(text) ? render(compiled, { ...audience, isForTiming: true }) : text;
  const ms = seconds === undefined ? readingMs(timed) : Math.round(seconds * 1000);
  return [{ id, ...speakerOf(world, event, compiled), text, ms, tags, when: compiled.when }];
}

/** Where there is no state, as on the board: every line, with its alternatives and its values between ‹ and ›. */
export function dialogueOf(world: World, event: Told): Spoken[] {
  const audience = audienceOf(world, event);
  return runsOf(world, event).flatMap((run) => run.flatMap((line) => spoken(world, event, line, audience)));
}

export interface Talk {
  lines: Spoken[];
  /** What is to be counted, beside its operator's effects. */
  counts: Effect[];
}

/** What is said if it begins in this state. Each line sees what those before it have set. */
export function talkIn(world: World, event: Told, before: State): Talk {
  const { cast, speech } = event;
  const talk: Talk = { lines: [], counts: [...(speech?.caption?.counts ?? [])] };
  let state = before;
  for (const run of runsOf(world, event)) {
    const line = run.find(({ when }) => !when || holds(when, [...cast], state));
    if (!line) continue;
    talk.lines.push(...spoken(world, event, line, audienceOf(world, event, state)));
    talk.counts.push(...line.counts);
    if (line.effects.length > 0) state = state.copy().apply(outcomeOf(line.effects, [...cast], state));
  }
  return talk;
}

export const linesSaid = (world: World, event: Told, state: State): Spoken[] => talkIn(world, event, state).lines;

/** For whatever tells a story without a simulation: changes the state as the event does, with what its words count. */
export function playOut(world: World, event: Told, state: State): State {
  const { counts } = talkIn(world, event, state);
  return state.apply(outcomeOf([...event.operator.effects, ...counts], [...event.cast], state));
}

/** What happens, in the author's words if the card has any. There are none for a draft that is only lines or effects. */
export function wordsOfCaption(world: World, { operator, speech }: Told): Counted {
  if (speech?.caption) return speech.caption;
  const words = wordsOfEvent(world, operator);
  if (!operator.fails) return { words };
  const around = stockWord(world.source.play, "attempt").split("{event}");
  return { words: around.flatMap((text, i) => (i === 0 ? [text] : [...words, text])).filter(Boolean) };
}

export const captionOf = (world: World, event: Told, state?: State): string =>
  render(wordsOfCaption(world, event), audienceOf(world, event, state));

/** A draft that has nothing to say in this state takes no time, and is neither staged nor told. */
export const isMute = (world: World, event: Told, state: State): boolean =>
  event.operator.id === DRAFT && captionOf(world, event, state) === "" && linesSaid(world, event, state).length === 0;

/** For a journal: what happens as a sentence, or where the card has no words for that, what is said. */
export function accountOf(world: World, event: Told, state: State): string {
  const caption = captionOf(world, event, state);
  if (caption !== "") return asSentence(caption, world.source.writtenIn);
  return linesSaid(world, event, state)
    .map(({ name, text }) => (name === undefined ? text : `${name}: ${text}`))
    .join(" ");
}

/** What the player is offered for a way, or nothing where it is no choice. */
export function labelOf(world: World, { label }: { label?: Counted }, state?: State): string {
  return label ? render(label, audienceOf(world, undefined, state)) || "…" : "";
}
