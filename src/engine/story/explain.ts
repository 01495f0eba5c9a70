/** Says why a story is impossible, in the author's words. */
import { capitalise, describeEvent, describeFormula, listOf, namesOf } from "../logic/describe";
import { holds } from "../logic/evaluate";
import { eachStoredFact, type Formula, isFixed } from "../logic/formula";
import { type Budget, withinBudget } from "../logic/grounding/budget";
import { busyIn, invariantsOf, type Occurrence, type Script, type ScriptBeat } from "../logic/script";
import type { Operator, World } from "../logic/world";
import type { Id } from "../model/ids";
import type { Arc } from "../model/project";
import { type Conflict, findConflict } from "./conflict";
import { mayBeMet, whyMiscast } from "./fit";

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
}

const NO_BLAME = { cards: [], causes: [], rules: [], needs: [] };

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

function sentencesFor(world: World, conflict: Conflict, beatName: (beat: ScriptBeat) => string): string[] {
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
    return [rules.length > 0 ? `${what}.` : `${what}: nobody is left to fill its open slots.`];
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
    return [opening, `${capitalise(earlierOnes)} ${cause} ${that}${byRules}.`];
  }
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

function explanationOf(world: World, conflict: Conflict, board: Arc): Explanation {
  return {
    reason: sentencesFor(world, conflict, namerFor(board)).join(" "),
    beat: conflict.beat.id,
    cards: cardsOf(conflict.events),
    causes: cardsOf(conflict.earlier.flatMap(({ events }) => events)),
    rules: conflict.rules,
    needs: conflict.needs.map((need) => conflict.events.at(0)?.operator.needs.indexOf(need) ?? -1),
  };
}

/** Why a story is impossible, where that shows without any search. */
export function explainAtAGlance(world: World, script: Script, board: Arc): Explanation | undefined {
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
      if (need) return explanationOf(world, { beat, events: [event], needs: [need], earlier: [], rules: [] }, board);
    }
  }
  return undefined;
}

/** `script` is proved impossible. */
export function explain(world: World, script: Script, board: Arc, budget: Budget): Explanation {
  return withinBudget(
    () => explanationOf(world, findConflict(world, script, budget), board),
    () => ({ ...NO_BLAME, reason: "No story has all these beats. A limit was reached before the cause was found." }),
  );
}
