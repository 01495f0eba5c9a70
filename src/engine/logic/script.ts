/** A story as the planner, the validator and the simulation see it: beats in a line, with names looked up. */
import type { Speech } from "../dialogue/words";
import type { Id, Table } from "../model/ids";
import { agreeingIn } from "../model/roles";
import type { Writing } from "../model/writing";
import { type Env, type Formula, freeSlots, type Literal, OPEN } from "./formula";
import type { Invariant, Operator, Restraint, World } from "./world";

export interface Occurrence {
  operator: Operator;
  /** An entity for each role, or OPEN. */
  cast: Env;
  /** The planner added it. */
  inserted: boolean;
  /** The roles that the author left to the planner, filled or not. */
  chosen: number[];
  /** The card that it is, or the card that a move is folded into. */
  card?: Id;
  folded?: boolean;
  /** It only sets facts. It takes no time, and is neither staged nor told. */
  isSilent?: boolean;
  endsWith?: Id;
  /** It is played even where all that it led up to has been done. */
  isNeeded?: boolean;
  /** What the author wrote on its card. */
  writing?: Writing;
  speech?: Speech;
  /** Why each of those who must agree to it does, where that has been worked out. */
  reasons?: Reason[];
}

/** A plan that begins with an event, in the world as one character takes it to be. */
export interface Reason {
  who: number;
  /** What follows that event. Each step has the reasons of the others who take it. */
  plan: Occurrence[];
  /** Without one, the plan leaves them better off by their own wants. */
  part?: Part;
  /** They do not know the way, and are looking for it. So the plan is one in the real world. */
  isSearch?: boolean;
}

/** What a character is getting ready for: a later card of the author's, which they act in. */
export interface Part {
  card: Occurrence;
  /** Which of its needs. Without one, all of them. */
  need?: number;
}

export interface ScriptBeat {
  /** What is taken to have happened just before it, by the player's doing or another arc's. The planner never sees one. */
  supposed?: Literal[];
  events: Occurrence[];
  /** Must hold once the events are over. */
  until?: Formula;
  /** The beat on the board that it is, or that its moves lead up to. */
  id?: Id;
}

export interface Script {
  /** Decides which of the rules apply. */
  arc?: Id;
  beats: ScriptBeat[];
  /** The ending that its last beat comes to. */
  ending?: Id;
}

const appliesTo = (script: Pick<Script, "arc">) => (rule: { arc?: Id }) =>
  rule.arc === undefined || rule.arc === script.arc;

export const invariantsOf = (world: World, script: Pick<Script, "arc">): Invariant[] =>
  world.invariants.filter(appliesTo(script));

/** A card or a move of the planner's has this only while its arc is being completed. */
export interface Barred {
  barredWhen?: Formula;
}

/** With one more rule, which has no id. */
export const barring = (operator: Operator, when?: Formula): Operator =>
  when ? { ...operator, restraints: [...operator.restraints, { rule: "", label: "", when }] } : operator;

/** What breaking a rule costs where the author's own choices are part of the reason. */
const LAST_RESORT = 50;

/** The rules that bear on the planner's part in an occurrence. Only those about its choices alone can forbid. */
export function restraintsOn(
  { operator, inserted, chosen }: Omit<Occurrence, "cast">,
  script: Pick<Script, "arc">,
): Restraint[] {
  return operator.restraints.filter(appliesTo(script)).flatMap((restraint) => {
    if (inserted) return [restraint];
    const isChosen = freeSlots(restraint.when).map((slot) => chosen.includes(slot));
    if (!isChosen.includes(true)) return [];
    return [isChosen.includes(false) ? { ...restraint, cost: restraint.cost ?? LAST_RESORT } : restraint];
  });
}

/** Those who need a reason for the planner's part in an occurrence. */
export function needingReasons(
  { wants }: World,
  { operator, cast, inserted, chosen }: Pick<Occurrence, "operator" | "cast" | "inserted" | "chosen">,
): number[] {
  const slots = agreeingIn(operator).filter((slot) => inserted || chosen.includes(slot));
  return [...new Set(slots.map((slot) => cast[slot]))].filter((who) => wants.has(who));
}

/** The participants whom nothing else in the beat may use. */
export function busyIn({ operator, cast }: Pick<Occurrence, "operator" | "cast">): number[] {
  return cast.filter((entity, slot) => entity >= 0 && slot < operator.roles.length && !operator.roles[slot].shared);
}

/** Whether two roles of an event must go to different participants. */
export function mustDiffer({ event, roles }: Pick<Operator, "event" | "roles">, a: number, b: number): boolean {
  return a !== b && !event.overlappingRoles && !roles[a].shared && !roles[b].shared;
}

/** Without the beats that that leaves empty. */
export function keepingEvents(beats: ScriptBeat[], keeps: (event: Occurrence) => boolean): ScriptBeat[] {
  return beats
    .map((beat) => ({ ...beat, events: beat.events.filter(keeps) }))
    .filter(({ events, until }) => events.length > 0 || until);
}

export const eventsIn = (beats: ScriptBeat[]): Occurrence[] => beats.flatMap(({ events }) => events);

/** The operator of a card that has no event. No event has this id. */
export const DRAFT = "";

/** With the slots that were left to the planner open again. */
export const reopened = (event: Occurrence): Occurrence => ({
  ...event,
  cast: event.cast.map((entity, slot) => (event.chosen.includes(slot) ? OPEN : entity)),
});

/** Who fills each role, or each of some `slots`, by id. Open ones are left out. */
export function castOf(
  { entities }: World,
  { operator, cast }: Pick<Occurrence, "operator" | "cast">,
  slots = [...operator.roles.keys()],
): Table<Id> {
  return Object.fromEntries(
    slots.flatMap((slot) => (cast[slot] < 0 ? [] : [[operator.roles[slot].id, entities[cast[slot]].id]])),
  );
}
