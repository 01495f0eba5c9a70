import { printCondition } from "../../engine/logic/print";
import type { Id } from "../../engine/model/ids";
import type { Role } from "../../engine/model/project";
import { type Expression, fail, headOf, itemsOf, readTypedNames, wordOf } from "./expressions";
import { fieldsOf } from "./sections";
import type { Symbols } from "./symbols";
import { NOTHING, partsOf, Translator } from "./translate";
import { labelOf } from "./wording";

/** An action's cost as a function of its roles. The function's values are in the problem. */
export interface CostTerm {
  event: Id;
  name: string;
  args: Id[];
}

export function numberOf(expression: Expression): number {
  const value = expression.word === "" ? NaN : Number(expression.word);
  return Number.isFinite(value) && value >= 0
    ? value
    : fail(expression, "Expected a cost: a number that is not negative.");
}

function readRoles(symbols: Symbols, translator: Translator, list: Expression | undefined): Role[] {
  const seen = new Set<string>();
  return (list ? readTypedNames(itemsOf(list, "parameters"), list) : []).flatMap((typed) => {
    const { word } = typed.name;
    if (seen.has(word)) fail(typed.name, `The parameter ${word} is listed twice.`);
    seen.add(word);
    if (!typed.types.includes("expression")) return [translator.bind(typed)];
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
  const fields = fieldsOf(rest, [":parameters", ":precondition", ":effect", ":agents", ":consent"]);
  const translator = new Translator(symbols, action);
  const roles = readRoles(symbols, translator, fields.get(":parameters"));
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
    label: labelOf(name),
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
      return {
        event,
        name: headOf(term),
        args: itemsOf(term, "a cost")
          .slice(1)
          .map((arg) => translator.term(arg)),
      };
    });
}
