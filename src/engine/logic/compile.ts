import { type Id, lookup, rows } from "../model/ids";
import { errorAt, type Problem } from "../model/problem";
import { buildSpace } from "../space/space";
import { compileTimedFacts, markWhatLifeChanges } from "./approximate";
import { truthOf } from "./beliefs";
import { buildWays, defineFacts, findBuiltIns, noteWhichChange } from "./definitions";
import { settledStart } from "./history";
import { compileMixes } from "./mixes";
import { compileEvent, compileInvariants } from "./operators";
import { findPlayer, interactionOf } from "./player";
import { reporting } from "./resolve";
import { startingState } from "./start";
import { startingBeliefs } from "./starting-beliefs";
import { buildVocabulary } from "./vocabulary";
import { compileWants } from "./wants";
import {
  type Interaction,
  type Operator,
  type Setting,
  type SettingSource,
  type Vocabulary,
  type World,
  WORLD_PARTS,
  type WorldSource,
} from "./world";

/** Whether two projects have the very same world, so that one compilation serves both. */
export function sameWorld(a: WorldSource, b: WorldSource): boolean {
  return WORLD_PARTS.every((part) => a[part] === b[part]);
}

function checkAreas({ areas }: SettingSource, problems: Problem[]): void {
  for (const [id, { outline, parent }] of rows(areas)) {
    if (outline.length < 3) {
      problems.push({ severity: "warning", place: `areas.${id}.outline`, message: "It needs at least three corners." });
    }
    if (parent !== undefined && !lookup(areas, parent)) {
      problems.push(errorAt(`areas.${id}.parent`, `There is no area called "${parent}".`));
    }
  }
}

/**
 * Never fails: whatever is wrong is left out, and listed in the problems. Given the vocabulary, as `revisedVocabulary`
 * has it after an edit, it is quicker, and leaves out the problems of that.
 */
export function compileSetting(source: SettingSource, space = buildSpace(source), known?: Vocabulary): Setting {
  const problems: Problem[] = [];
  checkAreas(source, problems);
  const vocabulary = known ?? buildVocabulary(source, problems);
  const ways = buildWays(source, space, vocabulary, problems);
  const setting = { ...vocabulary, source, space, ways, builtIn: findBuiltIns(vocabulary, problems), problems };
  return { ...setting, defined: defineFacts(setting) };
}

/** Never fails: whatever is wrong is left out, and listed in the world's problems. */
export function compileWorld(source: WorldSource, space = buildSpace(source)): World {
  const context = { ...compileSetting(source, space), source };
  const { problems, defined } = context;
  const interactions = new Map<Id, Interaction>();
  function giveToPlayer(table: string, operator: Operator | undefined): void {
    const interaction = operator && interactionOf(table, operator, interactions, context);
    if (interaction) interactions.set(operator.id, interaction);
    for (const effect of interaction?.operator.effects ?? []) truthOf(effect.predicate).changes = true;
  }
  for (const [id, affordance] of rows(source.affordances)) {
    // One that only serves an intention is compiled with the routines, since it may achieve others.
    if (affordance.serves === undefined || affordance.byPlayer !== undefined)
      giveToPlayer("affordances", compileEvent(`affordances.${id}`, id, affordance, context));
  }
  const player = findPlayer(context);
  if (player !== undefined && context.builtIn.location) context.builtIn.location.changes = true;
  const operators = new Map<Id, Operator>();
  const reactions: Operator[] = [];
  for (const [id, event] of rows(source.events)) {
    const operator = compileEvent(`events.${id}`, id, event, context);
    if (operator && event.happens === "by-itself") reactions.push(operator);
    else if (operator) operators.set(id, operator);
    for (const effect of operator?.effects ?? []) truthOf(effect.predicate).changes = true;
    giveToPlayer("events", operator);
  }
  const start = startingState(context);
  const beliefs = startingBeliefs(context, start);
  const timedFacts = compileTimedFacts(context);
  markWhatLifeChanges(context);
  noteWhichChange(defined);

  const world = {
    ...context,
    operators,
    player,
    interactions,
    timedFacts,
    invariants: compileInvariants(context),
    mixes: compileMixes(context, operators),
    reactions,
    wants: compileWants(context, player),
    ...beliefs,
    start,
  };
  const settled = reporting(problems, "events", () => settledStart(world)) ?? start;
  // A fault in a kind is met once for each of its objects.
  const distinct = new Map(problems.map((problem) => [`${problem.place} ${problem.message}`, problem]));
  return { ...world, start: settled, problems: [...distinct.values()] };
}
