/** What a card or a way does, as one operator: its event's, with whatever it and its lines set on the spot. */
import { literal, sampleOf } from "../dialogue/braces";
import { type LineContext, quoted, readCounted, readLines } from "../dialogue/read-lines";
import { readingMs } from "../dialogue/reading-time";
import type { Speech } from "../dialogue/words";
import { contractOf } from "../logic/contract";
import { noteWhichChange } from "../logic/definitions";
import { type Effect, type Formula, TRUE } from "../logic/formula";
import { readEffects, reporting, type Scope, scopeOf } from "../logic/resolve";
import { setting } from "../logic/routine";
import { DRAFT, type Occurrence } from "../logic/script";
import { allOf } from "../logic/simplify";
import type { Operator, Routine, World } from "../logic/world";
import { isUncaptioned } from "../model/arcs";
import type { Card } from "../model/project";
import { BLANK_DRAFT } from "../model/stock-words";

const DRAFT_MS = 2000;

/** Beyond the roles and variables of any event. */
export const SPARE_SLOTS = 5000;

/** What authors know a draft by, in a remark. */
function nameOfDraft(card: Card): string {
  const { text = "", lines = [], effects = [] } = card;
  if (!isUncaptioned(card)) return text.trim() || BLANK_DRAFT;
  return literal(lines.length > 0 ? `the line ${quoted(lines[0].text)}` : `the effect ${effects[0]}`);
}

/** Its speakers take part in it, so that they turn to each other. The player does not, or it would wait for them. */
export function draftOf(world: World, card: Card): Pick<Occurrence, "operator" | "cast"> {
  const { text = "", lines = [] } = card;
  const speakers = lines.flatMap(({ who = "" }) => world.entityById.get(who)?.index ?? []);
  const cast = [...new Set(speakers)].filter((entity) => entity !== world.player);
  const roles = cast.map((_, i) => ({ id: `speaker ${i}`, shared: true, domain: world.everything }));
  const event = { label: "Draft", icon: "pencil", sentence: nameOfDraft(card), roles };
  const ms = isUncaptioned(card) ? 0 : Math.max(DRAFT_MS, readingMs(sampleOf(text)));
  return {
    operator: { id: DRAFT, event, roles, needs: [], effects: [], doubtful: [], restraints: [], cost: 1, ms },
    cast,
  };
}

/** The world was compiled without its arcs, and takes whatever no event changes to be fixed until it is told otherwise. */
function noteChanges({ defined }: World, effects: Effect[]): void {
  if (effects.every(({ predicate }) => predicate.changes)) return;
  for (const { predicate } of effects) predicate.changes = true;
  noteWhichChange(defined);
}

/** In place of the operator's effects. Each batch sees what those before it have set. */
function withEffects(world: World, operator: Operator, batches: Effect[][], scope: Scope): Operator {
  noteChanges(world, batches.flat());
  const children = batches.slice(0, -1).map((effects, i): Routine =>
    // Its needs already keep its own effects in range.
    i === 0 && effects === operator.effects
      ? { type: "leaf", leaf: { type: "set", effects, level: 0 } }
      : setting(effects, { level: 0 }),
  );
  const tree: Routine | undefined = children.length > 0 ? { type: "sequence", children } : undefined;
  const { needs, effects } = contractOf(tree, batches.at(-1) ?? [], operator, scope);
  return { ...operator, needs: [...operator.needs, ...needs], effects };
}

/** Whether there is a way somewhere is not among these, since a locked door may be why an attempt fails. */
function isAboutPlace(need: Formula): boolean {
  if (need.op === "atom")
    return need.predicate.fact.builtIn === "together" || need.predicate.fact.builtIn === "location";
  return "of" in need ? isAboutPlace(need.of) : "parts" in need && need.parts.every(isAboutPlace);
}

function attemptAt({ repeats, ...series }: Operator): Operator {
  const operator = repeats?.once ?? series;
  const needs = operator.needs.filter(isAboutPlace);
  return { ...operator, needs, effects: [], doubtful: [], routine: undefined, fails: true };
}

/** Its lines are said first, then its event takes effect, and last come the card's own effects. */
export function readWriting(
  world: World,
  card: Card,
  own: Operator,
  context: LineContext,
): Pick<Occurrence, "operator" | "speech" | "isSilent"> {
  const { scope, problems } = context;
  const operator = card.fails && own.id !== DRAFT ? attemptAt(own) : own;
  const lines = card.lines ?? (operator.fails ? [] : undefined);
  const runs = lines && readLines(lines, context);
  const text = card.text?.trim() ?? "";
  const caption = text !== "" || isUncaptioned(card) ? readCounted(text, card.id, context) : undefined;
  const sets = (card.effects ?? []).flatMap(
    (effect, i) => reporting(problems, `effects[${i}]`, () => readEffects(effect, scope)) ?? [],
  );
  const said = (runs ?? []).map((run) =>
    run.flatMap(({ when, effects }) =>
      effects.map((effect) => (when ? { ...effect, when: allOf([when, effect.when ?? TRUE]) } : effect)),
    ),
  );
  const closing = [operator.effects, sets];
  const batches = [...said, ...closing].filter(({ length }) => length > 0);
  const isPlain = batches.every((batch) => batch === operator.effects);
  const speech: Speech | undefined = (caption ?? runs ?? !isPlain) ? { caption, runs, closing } : undefined;
  return {
    operator: isPlain ? operator : withEffects(world, operator, batches, scope),
    ...(speech && { speech }),
    ...(isUncaptioned(card) && !lines?.length && { isSilent: true }),
  };
}

/** `key` stands for a card's id, in a saved game. */
export function silentEvent(world: World, key: string, effects: Effect[], choice?: string): Occurrence {
  const text = choice === undefined ? "going on" : literal(`choosing ${quoted(choice)}`);
  const { operator } = draftOf(world, { id: "", cast: {}, text });
  return {
    operator: withEffects(world, { ...operator, ms: 0 }, [effects], scopeOf(world, [])),
    cast: [],
    chosen: [],
    inserted: false,
    card: key,
    isSilent: true,
  };
}
