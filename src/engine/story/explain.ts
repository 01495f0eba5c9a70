/** Says why a story is impossible, in the author's words. */
import { capitalise, describeEvent, describeFormula, listOf, namesOf } from "../logic/describe";
import { holds } from "../logic/evaluate";
import { eachStoredFact, type Formula, isFixed } from "../logic/formula";
import { type Budget, withinBudget } from "../logic/grounding/budget";
import { busyIn, invariantsOf, type Occurrence, type Script, type ScriptBeat } from "../logic/script";
import type { Operator, World } from "../logic/world";
import { type Id, rows } from "../model/ids";
import type { Arc } from "../model/project";
import { withoutWants } from "../planner/solve";
import { type Conflict, findConflict, storyOf } from "./conflict";
import { mayBeMet, whyMiscast } from "./fit";
import { missingKind, NO_OBSTACLE, type Obstacle, obstacleTo } from "./obstacle";
import { prospectsOf } from "./prospects";

export interface Explanation {
  reason: string;
  /** The beat that cannot be reached. */
  beat?: Id;
  /** Its cards that cannot happen. */
  cards: Id[];
  /** The earlier cards that stand in their way. */
  causes: Id[];
  rules: Id[];
  /** The unmet needs of the one stuck card, by their place among its event's needs. */
  needs: number[];
  /** It could happen if the player were given a part. */
  needsPlayer?: boolean;
  /** The doorways that bar the way. */
  doorways?: number[];
  /** The turns that lead there, where the arc branches. */
  choices?: { beat: Id; way: Id }[];
}

export const NO_BLAME = { cards: [], causes: [], rules: [], needs: [] };

/** Whether the operator has an effect that works for the formula, or with `helps` false, against it. */
function bearsOn({ effects }: Operator, formula: Formula, helps: boolean): boolean {
  let bears = false;
  eachStoredFact(formula, (predicate, value) => {
    bears ||= effects.some(
      (effect) =>
        effect.predicate === predicate &&
        (effect.value === (value === helps) || (predicate.single >= 0 && effect.value && value !== helps)),
    );
  });
  return bears;
}

function playerSentence(world: World, { playersParts }: Conflict): string[] {
  if (world.player === undefined || playersParts.length === 0) return [];
  const parts = playersParts.map(({ operator, cast }) => `“${capitalise(describeEvent(world, operator, cast))}”`);
  const player = world.entities[world.player].label;
  return [
    `It could happen with ${listOf(parts)}, but ${player} is the player, and the planner leaves the player alone.`,
    "What the player does has to be on a card of your own.",
  ];
}

/** An event with an error is left out of the world, and may be the very one that was wanted. */
function untriedSentence({ source, operators, reactions }: World): string[] {
  const broken = rows(source.events).flatMap(([id, { label }]) =>
    operators.has(id) || reactions.some((each) => each.id === id) ? [] : `“${label}”`,
  );
  if (broken.length === 0) return [];
  const names = listOf(broken.length > 3 ? [...broken.slice(0, 2), `${broken.length - 2} other events`] : broken);
  return [
    broken.length > 1 ? `${names} have errors, and were not tried.` : `${names} has an error, and was not tried.`,
  ];
}

/** `obstacle` says what stops the needs from being met, where that is known. */
function sentencesFor(
  world: World,
  conflict: Conflict,
  obstacle: string[],
  beatName: (beat: ScriptBeat) => string,
): string[] {
  const { beat, events, needs, earlier, rules } = conflict;
  const tell = (event: Occurrence): string => describeEvent(world, event.operator, event.cast);
  const told = (each: ScriptBeat): string =>
    listOf([...each.events.map(tell), ...(each.until ? [describeFormula(world, each.until, [])] : [])]);
  const name = capitalise(beatName(beat));
  const earlierOnes = listOf(earlier.map((each) => `${beatName(each)} (${told(each)})`));
  const ruleNames = listOf(rules.map((id) => `“${world.source.rules[id].label}”`));
  const byRules = rules.length > 0 ? ` without breaking the rule${rules.length > 1 ? "s" : ""} ${ruleNames}` : "";
  const afterEarlier = earlier.length > 0 ? ` after ${earlierOnes}` : "";

  if (events.length > 1) {
    const booked = events.flatMap((event) => [...new Set(busyIn(event))]);
    const twice = booked.find((entity, i) => booked.indexOf(entity) < i);
    const cause =
      twice === undefined
        ? `They cannot be made possible together${afterEarlier}${byRules}, or one depends on the other.`
        : `${capitalise(world.entities[twice].label)} cannot take part in both.`;
    return [`${name} has these at the same time: ${listOf(events.map(tell))}.`, cause];
  }
  const [event] = events;
  if (needs.length === 0) {
    const what = `${name} (${event ? tell(event) : told(beat)}) cannot happen${afterEarlier}${byRules}`;
    const cause = (event && missingKind(event.operator)) ?? "nobody is left to fill its open slots";
    return [rules.length > 0 ? `${what}.` : `${what}: ${cause}.`];
  }

  const names = event ? namesOf(world, event.operator, event.cast) : [];
  const wanted = listOf(needs.map((need) => describeFormula(world, need, names)));
  const opening = `${name}${event ? ` (${tell(event)})` : ""} needs this: ${wanted}.`;
  const formula: Formula = { op: "and", parts: needs };
  const helpers = [...world.operators.values()].filter((operator) => bearsOn(operator, formula, true));
  const that = needs.length > 1 ? "all of that true at once" : "that true";
  if (earlier.length > 0) {
    const undoes = earlier.some((each) => each.events.some(({ operator }) => bearsOn(operator, formula, false)));
    const cause = undoes
      ? `rule${earlier.length > 1 ? "" : "s"} it out, and nothing can then make`
      : `leave${earlier.length > 1 ? "" : "s"} no way to make`;
    const isNews = obstacle.length > 1 || obstacle.at(0)?.endsWith("make that true.") === false;
    return [opening, `${capitalise(earlierOnes)} ${cause} ${that}${byRules}.`, ...(isNews ? obstacle : [])];
  }
  if (obstacle.length > 0) return [opening, ...obstacle];
  if (conflict.playersParts.length > 0 && rules.length === 0) return [opening];
  if (needs.length > 1) return [opening, `Nothing can make ${that}${byRules}.`];
  if (isFixed(formula) || helpers.length === 0) return [opening, `No event can make ${that}${byRules}.`];
  const tried = listOf(
    helpers.slice(0, 3).map(({ event: { label } }) => `“${label}”`),
    "or",
  );
  return [opening, `Nothing can make ${that}${byRules}, not even ${tried}.`];
}

/** Beats are numbered as they stand on the board, which may have the planner's too. */
const namerFor =
  (board: Arc) =>
  ({ id }: ScriptBeat): string =>
    `beat ${board.beats.findIndex((beat) => beat.id === id) + 1}`;

const cardsOf = (events: Occurrence[]): Id[] => events.flatMap(({ card }) => card ?? []);

function explanationOf(world: World, conflict: Conflict, obstacle: Obstacle, board: Arc): Explanation {
  return {
    reason: [
      ...sentencesFor(world, conflict, obstacle.sentences, namerFor(board)),
      ...playerSentence(world, conflict),
      ...untriedSentence(world),
    ].join(" "),
    beat: conflict.beat.id,
    cards: cardsOf(conflict.events),
    causes: cardsOf(conflict.earlier.flatMap(({ events }) => events)),
    rules: conflict.rules,
    needs: conflict.needs.map((need) => conflict.events.at(0)?.operator.needs.indexOf(need) ?? -1),
    ...(conflict.playersParts.length > 0 && { needsPlayer: true }),
    ...(obstacle.doorways.length > 0 && { doorways: obstacle.doorways }),
  };
}

/** Why a story is impossible, where that shows without any search. */
export function explainAtAGlance(world: World, script: Script, board: Arc, budget: Budget): Explanation | undefined {
  const broken = invariantsOf(world, script).find(({ formula }) => !holds(formula, [], world.start));
  if (broken)
    return {
      ...NO_BLAME,
      reason: `The rule “${broken.label}” is broken before the story begins.`,
      rules: [broken.rule],
    };
  for (const beat of script.beats) {
    for (const event of beat.events) {
      const cause = whyMiscast(world, event);
      if (cause) {
        const reason = `${capitalise(namerFor(board)(beat))} (${describeEvent(world, event.operator, event.cast)}) is miscast. ${cause}`;
        return { ...NO_BLAME, reason, beat: beat.id, cards: cardsOf([event]) };
      }
      const need = event.operator.needs.find((each) => isFixed(each) && !mayBeMet(event, each, world.start));
      if (!need) continue;
      const conflict = { beat, events: [event], needs: [need], earlier: [], rules: [], playersParts: [] };
      return explanationOf(world, conflict, obstacleTo(world, world.start, budget, [need], event), board);
    }
  }
  return undefined;
}

function obstacleIn(world: World, script: Script, conflict: Conflict, budget: Budget): Obstacle {
  const { events, needs, rules, playersParts } = conflict;
  if (needs.length === 0 || rules.length > 0 || playersParts.length > 0) return NO_OBSTACLE;
  const facts = prospectsOf(world, { ...script, beats: storyOf(conflict) }, budget);
  return facts ? obstacleTo(world, facts, budget, needs, events.at(0)) : NO_OBSTACLE;
}

/** `script` is proved impossible, whatever anyone wants. */
export function explain(given: World, script: Script, board: Arc, budget: Budget): Explanation {
  const world = withoutWants(given);
  return withinBudget(
    () => {
      const conflict = findConflict(world, script, budget);
      const obstacle = withinBudget(
        () => obstacleIn(world, script, conflict, budget),
        () => NO_OBSTACLE,
      );
      return explanationOf(world, conflict, obstacle, board);
    },
    () => ({ ...NO_BLAME, reason: "No story has all these beats. A limit was reached before the cause was found." }),
  );
}
