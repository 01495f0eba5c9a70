/** What a card or a way does, as one operator: its event's, with whatever it sets on the spot. */
import { noteWhichChange } from "../logic/definitions";
import { contractOf } from "../logic/contract";
import type { Effect } from "../logic/formula";
import { readEffects, scopeOf } from "../logic/resolve";
import { DRAFT, type Occurrence } from "../logic/script";
import type { Operator, World } from "../logic/world";
import type { Card } from "../model/project";
import { BLANK_DRAFT } from "../model/stock-words";
import { readingMs } from "../writing/dialogue";
import type { Counts } from "./counts";

const DRAFT_MS = 2000;

/** Its speakers take part in it, so that they turn to each other. The player does not, or it would wait for them. */
export function draftOf(world: World, { text, lines = [] }: Card): Pick<Occurrence, "operator" | "cast"> {
  const speakers = lines.flatMap(({ who = "" }) => world.entityById.get(who)?.index ?? []);
  const cast = [...new Set(speakers)].filter((entity) => entity !== world.player);
  const roles = cast.map((_, i) => ({ id: `speaker ${i}`, shared: true, domain: world.everything }));
  const event = { label: "Draft", icon: "pencil", sentence: text?.trim() || BLANK_DRAFT, roles };
  const ms = Math.max(DRAFT_MS, readingMs(text ?? ""));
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

function withEffects(world: World, operator: Operator, own: Effect[]): Operator {
  noteChanges(world, own);
  const { needs } = contractOf(undefined, own, operator, scopeOf(world, operator.roles));
  return { ...operator, needs: [...operator.needs, ...needs], effects: [...operator.effects, ...own] };
}

/** Throws an InputError for an effect that cannot be read. */
export function operatorOf(world: World, card: Card, operator: Operator, counts: Counts): Operator {
  if (!card.effects?.length) return operator;
  const scope = counts.scope(operator.roles);
  return withEffects(
    world,
    operator,
    card.effects.flatMap((text) => readEffects(text, scope)),
  );
}

/** `key` stands for a card's id, in a saved game. */
export function silentEvent(world: World, key: string, effects: Effect[]): Occurrence {
  const { operator } = draftOf(world, { id: "", cast: {}, text: "what the choice sets" });
  return {
    operator: withEffects(world, { ...operator, ms: 0 }, effects),
    cast: [],
    chosen: [],
    inserted: false,
    card: key,
    isSilent: true,
  };
}
