/** What steers a story, in plain words. The board, the outline, the screenplay and the printed storyboard all use these. */
import { readWords } from "../dialogue/read-words";
import { labelOf, type Spoken } from "../dialogue/said";
import { capitalise, describeEffects, describeFormula, listOf, namesOf } from "../logic/describe";
import type { Expression } from "../logic/formula";
import { readCondition, readEffects, type Scope, scopeOf } from "../logic/resolve";
import { DRAFT, type Occurrence } from "../logic/script";
import type { Vocabulary, World } from "../logic/world";
import { type Id, lookup } from "../model/ids";
import type { Ending, Exit } from "../model/play";
import { unlessFaulty } from "../model/problem";
import type { Arc, Beat, Card, Role } from "../model/project";
import { isConditional, steeringOf } from "../model/steering";
import type { Line } from "../model/writing";

export function beatName({ beats }: Arc, id: Id): string {
  const row = beats.findIndex((beat) => beat.id === id);
  return row < 0 ? `“${id}”, which is gone` : beats[row].label || `Beat ${row + 1}`;
}

const present = (terms: (string | false | undefined)[]): string[] => terms.flatMap((term) => term || []);

/** For reading what is only to be put into words, where any name will do for a beat. */
function withVisits(vocabulary: Vocabulary, roles: Role[]): Scope {
  const { tallies } = vocabulary;
  const visits = (name: string): Expression => ({
    op: "value",
    predicate: tallies.predicate,
    args: [tallies.numberOf(`in words ${name}`, `the number of visits to “${name}”`)],
  });
  return { ...scopeOf(vocabulary, roles), visits };
}

const namesFor = (roles: Role[]): string[] => roles.map(({ id }) => `the ${id}`);

/** As it is written, if it cannot be read. */
export function conditionInWords(world: World, text: string, roles: Role[] = []): string {
  const formula = unlessFaulty(() => readCondition(text, withVisits(world, roles)));
  return formula ? describeFormula(world, formula, namesFor(roles)) : text;
}

/** "then the door is open". An effect that cannot be read is told as it is written. */
export function effectsInWords(world: World, effects: string[] = [], roles: Role[] = []): string | undefined {
  const told = effects.flatMap((text) => {
    const read = unlessFaulty(() => readEffects(text, withVisits(world, roles)));
    return read ? describeEffects(world, read, namesFor(roles)) : text;
  });
  return told.length > 0 ? `then ${listOf(told)}` : undefined;
}

const ifInWords = (world: World, when = "", roles?: Role[]): string | false =>
  when.trim() !== "" && `if ${conditionInWords(world, when, roles)}`;

const tagsInWords = (tags: string[] = []): string => tags.map((tag) => `#${tag}`).join(" ");

/** When a line is said, and what follows from it. Empty for a plain line. */
export function termsOfLine(world: World, { or, when, once, effects, tags }: Line, roles?: Role[]): string {
  const terms = [or && "or else", ifInWords(world, when, roles), once && "once"];
  return present([...terms, effectsInWords(world, effects, roles), tagsInWords(tags)]).join(", ");
}

/** The same for a line as it is said in an event, which may be a step of its tree. */
export function termsOfSpoken(world: World, { operator, cast, writing }: Occurrence, { id, when }: Spoken): string {
  const line = (writing?.lines ?? operator.event.lines)?.find((each) => each.id === id);
  if (line) return termsOfLine(world, line, operator.id === DRAFT ? [] : operator.event.roles);
  return when ? `if ${describeFormula(world, when, namesOf(world, operator, cast))}` : "";
}

export const FAILS = "This attempt fails";

export const effectsOfCard = (
  world: World,
  { event = "", effects }: Pick<Card, "event" | "effects">,
): string | undefined => effectsInWords(world, effects, lookup(world.source.events, event)?.roles);

/** The conditions that a beat is played under, and that it has to reach. */
export const guardInWords = (world: World, when: string): string => `Only if ${conditionInWords(world, when)}`;
export const goalInWords = (world: World, until: string): string => `By now: ${conditionInWords(world, until)}`;

export const endingInWords = ({ failure, label }: Ending): [sort: string, name: string] => [
  failure ? "Failure" : "Ending",
  label,
];

/** One way on from a beat. */
export interface Direction {
  sort: "choice" | "condition" | "storylet" | "onward" | "call" | "return" | "stop";
  choice?: string;
  /** When it is taken and what follows, as a phrase. It is empty only for a plain choice. */
  terms: string;
  to?: Id;
  note?: string;
}

function directionOf(world: World, { exits = [], picks }: Beat, exit: Exit): Direction {
  const { choice, when, once, after, to, note } = exit;
  const isChoice = choice !== undefined;
  const isLeft = exits.some((other) => other.choice !== undefined) ? "when no choice is left" : "otherwise";
  const isTimed = after !== undefined;
  const isPlain = !isChoice && !isConditional(exit) && !isTimed && !picks;
  const terms = present([
    picks && "where it fits best",
    isPlain && (exits[0] === exit ? "go on" : isLeft),
    ifInWords(world, when),
    once && "once",
    isTimed ? `by default after ${after} s` : exit.default && "the default",
    effectsInWords(world, exit.effects),
    tagsInWords(exit.tags),
  ]);
  const sort = isChoice ? "choice" : picks ? "storylet" : isPlain ? "onward" : "condition";
  return {
    sort,
    choice: choice && labelOf(world, { label: { words: readWords(choice, withVisits(world, [])) } }),
    terms: terms.join(", "),
    to,
    note,
  };
}

/** Such as: “Bribe him”, if the guard is awake: Cell */
export function directionInWords(arc: Arc, { choice, terms, to }: Direction): string {
  const cause = present([choice !== undefined && `“${choice}”`, terms]).join(", ");
  return capitalise(to === undefined ? cause : `${cause}: ${beatName(arc, to)}`);
}

/** None where the story runs on to the next beat, or comes to an ending. */
export function directionsOf(world: World, beat: Beat): Direction[] {
  switch (steeringOf(beat)) {
    case "call":
      return [{ sort: "call", terms: "play this, and come back", to: beat.calls }];
    case "return":
      return [{ sort: "return", terms: "back to where this was called" }];
    case "stop":
      return [{ sort: "stop", terms: "this arc is over" }];
    case "ending":
      return [];
    default:
      return (beat.exits ?? []).map((exit) => directionOf(world, beat, exit));
  }
}
