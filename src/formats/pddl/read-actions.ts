import { printCondition } from "../../engine/logic/print";
import type { Role } from "../../engine/model/project";
import { type Expression, fail, headOf, itemsOf, readTypedNames, spellingOf, wordOf } from "./expressions";
import { argumentsOf, type CostTerm, numberOf } from "./read-costs";
import { fieldsOf } from "./sections";
import type { Symbols } from "./symbols";
import { NOTHING, partsOf, Translator } from "./translate";
import { labelOf } from "./wording";

const FIELDS = [":parameters", ":vars", ":precondition", ":effect", ":agents", ":consent"];
/** What story dialects say of beliefs. Without these, the action still does the same to the world. */
const LEFT_OUT = [":fail", ":observing", ":observers"];

function readRoles(symbols: Symbols, translator: Translator, list: Expression | undefined, seen: Set<string>): Role[] {
  return (list ? readTypedNames(itemsOf(list, "parameters"), list) : []).flatMap((typed) => {
    const { word } = typed.name;
    if (seen.has(word)) fail(typed.name, `The parameter ${word} is listed twice.`);
    seen.add(word);
    if (!typed.types.some((type) => type.toLowerCase() === "expression")) return [translator.bind(typed)];
    symbols.note(typed.name, `Not carried over: the parameter ${word}, which stands for an expression.`);
    return [];
  });
}

export function readAction(symbols: Symbols, action: Expression, hasCosts: boolean): CostTerm[] {
  const { project } = symbols;
  const [, title, ...rest] = itemsOf(action, "an action");
  const name = wordOf(title, "the action's name", action);
  if (symbols.events.byName.has(name)) fail(title, `There is already an action called "${name}".`);
  const event = symbols.events.of(name);
  const fields = fieldsOf(rest, [...FIELDS, ...LEFT_OUT]);
  for (const [key, value] of fields)
    if (LEFT_OUT.includes(key)) symbols.note(value, `Not carried over: the ${key} clause of "${name}".`);
  const translator = new Translator(symbols, action);
  const seen = new Set<string>();
  const parameters = readRoles(symbols, translator, fields.get(":parameters"), seen);
  const roles = [...parameters, ...readRoles(symbols, translator, fields.get(":vars"), seen)];
  symbols.parameterCounts.set(event, parameters.length);
  const precondition = fields.get(":precondition");
  const effect = fields.get(":effect");
  const needs = partsOf(precondition ? translator.condition(precondition) : NOTHING).map(printCondition);
  const effects = partsOf(effect ? translator.effect(effect) : NOTHING).map(printCondition);

  const agents = [":agents", ":consent"]
    .flatMap((key) => fields.get(key) ?? [])
    .flatMap((list) => itemsOf(list, "agents"));
  for (const agent of agents) {
    const role = roles.find(({ id }) => id === translator.term(agent));
    if (role) role.acts = true;
    else symbols.note(agent, `Not carried over: the agent "${agent.word}", which is not a parameter.`);
  }

  const cost = translator.costs.reduce((sum, term) => sum + (term.items ? 0 : numberOf(term)), 0);
  project.events[event] = {
    label: labelOf(spellingOf(title)),
    roles,
    needs,
    effects,
    overlappingRoles: true,
    ...(hasCosts && { cost }),
  };
  return translator.costs
    .filter((term) => term.items)
    .map((term) => {
      if (/^[-+*/]$/.test(headOf(term))) fail(term, "Arithmetic in a cost is not supported.");
      return { event, term, args: argumentsOf(term, translator) };
    });
}
