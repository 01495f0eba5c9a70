import { printCondition } from "../../engine/logic/print";
import type { Id } from "../../engine/model/ids";
import type { Role, StoryEvent } from "../../engine/model/project";
import { type Expression, fail, headOf, itemsOf, readTypedNames, spellingOf, wordOf } from "./expressions";
import { asCall, type Fluents, isNumber } from "./fluents";
import { isObjective, type Variant } from "./objectives";
import { type CostTerm, numberOfCost } from "./read-costs";
import { type Durative, readDurative } from "./read-durative";
import { readEffect } from "./read-effects";
import { fieldsOf } from "./sections";
import type { Symbols } from "./symbols";
import { NOTHING, partsOf, textsOf, Translator } from "./translate";
import { labelOf, wordsOf } from "./wording";

const FIELDS = [":parameters", ":vars", ":precondition", ":effect", ":agents", ":consent"];
const DURATIVE_FIELDS = [":parameters", ":vars", ":duration", ":condition", ":effect", ":agents", ":consent"];
/** What story dialects say of beliefs. Without these, the action still does the same to the world. */
const LEFT_OUT = [":fail", ":observing", ":observers"];

function readRoles(
  symbols: Symbols,
  translator: Translator,
  list: Expression | undefined,
  seen: Set<string>,
  isFilled = false,
): Role[] {
  return (list ? readTypedNames(itemsOf(list, "parameters"), list) : []).flatMap((typed) => {
    const { word } = typed.name;
    if (seen.has(word)) fail(typed.name, `The parameter ${word} is listed twice.`);
    seen.add(word);
    if (!isObjective(typed)) return [translator.bind(typed)];
    if (!isFilled) symbols.note(typed.name, `Not carried over: the parameter ${word}, which stands for an expression.`);
    return [];
  });
}

function readInstant(translator: Translator, fields: Map<string, Expression>): Pick<StoryEvent, "needs" | "effects"> {
  const precondition = fields.get(":precondition");
  const written = fields.get(":effect");
  const condition = precondition ? translator.condition(precondition) : NOTHING;
  const { effect, need } = written ? readEffect(translator, written) : { effect: NOTHING, need: NOTHING };
  return { needs: textsOf([condition, need]), effects: partsOf(effect).map(printCondition) };
}

export function readAction(
  symbols: Symbols,
  fluents: Fluents,
  { action, objective }: Variant,
  hasCosts: boolean,
): { costs: CostTerm[]; durative?: Durative } {
  const { project } = symbols;
  const [, title, ...rest] = itemsOf(action, "an action");
  const name = wordOf(title, "the action's name", action);
  const key = objective ? `${name} ${objective}` : name;
  if (symbols.events.byName.has(key)) fail(title, `There is already an action called "${name}".`);
  const event = symbols.events.of(key, key.replaceAll(" ", "-"));
  symbols.actionNames.set(event, name);
  symbols.origins.set(`events.${event}`, action);
  const isDurative = headOf(action) === ":durative-action";
  const fields = fieldsOf(rest, [...(isDurative ? DURATIVE_FIELDS : FIELDS), ...LEFT_OUT]);
  for (const [key, value] of fields)
    if (LEFT_OUT.includes(key)) symbols.note(value, `Not carried over: the ${key} clause of "${name}".`);
  const translator = new Translator(symbols, fluents, action);
  const seen = new Set<string>();
  const parameters = readRoles(symbols, translator, fields.get(":parameters"), seen, objective !== "");
  const roles = [...parameters, ...readRoles(symbols, translator, fields.get(":vars"), seen)];
  symbols.parameterCounts.set(event, parameters.length);
  const durative = isDurative ? readDurative(translator, fields, action) : undefined;
  const parts = durative?.parts ?? readInstant(translator, fields);

  const agents = [":agents", ":consent"]
    .flatMap((key) => fields.get(key) ?? [])
    .flatMap((list) => itemsOf(list, "agents"));
  for (const agent of agents) {
    const role = roles.find(({ id }) => id === translator.term(agent));
    if (role) role.acts = true;
    else symbols.note(agent, `Not carried over: the agent "${agent.word}", which is not a parameter.`);
  }

  const cost = translator.costs.filter(isNumber).reduce((sum, term) => sum + numberOfCost(term), 0);
  project.events[event] = {
    label: labelOf(spellingOf(title)) + (objective && `: ${wordsOf(objective)}`),
    roles,
    ...parts,
    overlappingRoles: true,
    ...(hasCosts && { cost }),
  };
  const calls = translator.costs.filter((term) => !isNumber(term)).map(asCall);
  const argumentsOf = (call: Expression): Id[] =>
    itemsOf(call, "a function")
      .slice(1)
      .map((arg) => translator.term(arg));
  return {
    costs: calls.map((term) => ({ event, term, args: argumentsOf(term) })),
    durative: durative && { event, place: action, phases: durative.phases, looksBack: durative.looksBack },
  };
}
