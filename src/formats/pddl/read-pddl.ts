/** Reads a PDDL domain and problem as a project. Faults are thrown as InputErrors with a file, a line and a column. */
import { printCondition } from "../../engine/logic/print";
import { freeId, type Id, idFromLabel } from "../../engine/model/ids";
import { LIMITS } from "../../engine/model/limits";
import { emptyProject, type Project } from "../../engine/model/project";
import { addRule } from "../../engine/model/rules";
import { type Expression, fail, headOf, itemsOf, operandsOf, readTypedNames, type Source, wordOf } from "./expressions";
import { type CostTerm, numberOf, readAction } from "./read-actions";
import { readAxioms } from "./read-axioms";
import { contentsOf, type Definition, findDefinitions } from "./sections";
import { Symbols } from "./symbols";
import { allOf, Translator } from "./translate";
import { labelOf, wordsOf } from "./wording";

export interface Imported {
  project: Project;
  notes: string[];
  /** The name in the files of each event and each object. */
  names: { events: Map<Id, string>; objects: Map<Id, string> };
}

/** By function, and then by value: the arguments that have that value. */
type FunctionValues = Map<string, Map<number, Id[][]>>;

function readDeclarations(symbols: Symbols, domain: Definition, problem: Definition): void {
  for (const { items, within } of contentsOf(domain, ":types")) {
    for (const { name, types } of readTypedNames(items, within)) symbols.declareType(name.word, types);
  }
  for (const { items, within } of [...contentsOf(domain, ":constants"), ...contentsOf(problem, ":objects")]) {
    for (const typed of readTypedNames(items, within)) symbols.declareObject(typed);
  }
  for (const predicate of contentsOf(domain, ":predicates").flatMap(({ items }) => items)) {
    const [head, ...parameters] = itemsOf(predicate, "a predicate");
    const name = wordOf(head, "the predicate's name", predicate);
    const ids: Id[] = [];
    const roles = readTypedNames(parameters, predicate).map((typed) => {
      if (!typed.name.word.startsWith("?"))
        symbols.note(typed.name, `"${name}" is declared with the constant "${typed.name.word}".`);
      ids.push(freeId(idFromLabel(typed.name.word, "x"), (id) => ids.includes(id)));
      return { id: ids[ids.length - 1], kind: symbols.kindOf(typed) };
    });
    symbols.declareFact(name, roles);
  }
}

function readStart(symbols: Symbols, problem: Definition): FunctionValues {
  const { project } = symbols;
  const translator = new Translator(symbols, { ...problem.whole, items: [] });
  const values: FunctionValues = new Map();
  function read(fact: Expression): void {
    const [head, ...rest] = itemsOf(fact, "a starting fact");
    if (head?.word === "and") rest.forEach(read);
    else if (head?.word === "not") translator.atom(operandsOf(fact, 1)[0]);
    else if (head?.word === "at" && rest.at(1)?.items) fail(fact, "Timed initial literals are not supported.");
    else if (head?.word === "=") {
      const [term, value] = operandsOf(fact, 2);
      const byValue = values.get(headOf(term)) ?? new Map<number, Id[][]>();
      const cases = byValue.get(numberOf(value)) ?? [];
      cases.push(
        itemsOf(term, "a function")
          .slice(1)
          .map((arg) => translator.term(arg)),
      );
      values.set(headOf(term), byValue.set(numberOf(value), cases));
    } else if (translator.isModal(fact)) {
      if (head.word !== "intends") return symbols.note(fact, `Not carried over: "${head.word}".`);
      const [who, goal] = operandsOf(fact, 2);
      (project.objects[translator.term(who)].goals ??= []).push(printCondition(translator.condition(goal)));
    } else if (head) {
      const atom = translator.atom(fact);
      if (project.facts[atom.fact].means === undefined) symbols.assert(atom.fact, atom.args);
    }
  }
  for (const { items } of contentsOf(problem, ":init")) items.forEach(read);
  return values;
}

/** A cost that depends on the cast becomes one steering rule for each value that it takes. */
function addCostRules(symbols: Symbols, terms: CostTerm[], values: FunctionValues): void {
  const { events } = symbols.project;
  for (const { event, name, args } of terms) {
    for (const [value, cases] of values.get(name) ?? []) {
      if (value === 0) continue;
      const factName = `${name}-is-${value}`;
      const isNew = !symbols.hasFact(factName);
      const fact = symbols.declareFact(
        factName,
        args.map((_, i) => ({ id: `x${i + 1}`, kind: "object" })),
      );
      if (isNew) for (const each of cases) if (each.length === args.length) symbols.assert(fact, each);
      const label = `${events[event].label} costs ${value} when that is its ${wordsOf(name)}`;
      const when = printCondition({ op: "atom", fact, args });
      addRule(symbols.project, { label, avoid: [event], when, cost: Math.min(value, LIMITS.cost) }, `${event} ${fact}`);
    }
  }
}

function hasCostMetric(symbols: Symbols, problem: Definition): boolean {
  const [metric] = problem.all(":metric");
  if (!metric) return false;
  const [direction, measure] = operandsOf(metric, 2);
  if (direction.word === "minimize" && headOf(measure) === "total-cost") return true;
  symbols.note(metric, "Not carried over: this metric. Only (minimize (total-cost)) can be.");
  return false;
}

/** One domain and one problem, in either order. With `ignoresCosts`, every action costs 1. */
export function readPddl(sources: Source[], ignoresCosts = false): Imported {
  const { domains, problem } = findDefinitions(sources);
  if (domains.length > 1) fail(domains[1].whole, "This is a second domain. Give one domain and one problem.");
  return readDomain(domains[0], problem, ignoresCosts);
}

export function readDomain(domain: Definition, problem: Definition, ignoresCosts = false): Imported {
  const project = emptyProject(`${labelOf(domain.name)}: ${wordsOf(problem.name)}`);
  const symbols = new Symbols(project);
  for (const { items, within } of contentsOf(problem, ":domain")) {
    const named = items.at(0)?.word ?? domain.name;
    if (named !== domain.name)
      symbols.note(within, `The problem is for "${named}", but the domain is "${domain.name}".`);
  }
  readDeclarations(symbols, domain, problem);
  readAxioms(symbols, domain);
  const hasCosts = !ignoresCosts && hasCostMetric(symbols, problem);
  const costTerms = domain.all(":action").flatMap((action) => readAction(symbols, action, hasCosts));
  for (const event of Object.values(project.events)) if (event.cost) event.cost = Math.min(event.cost, LIMITS.cost);
  const values = readStart(symbols, problem);
  if (hasCosts) addCostRules(symbols, costTerms, values);

  if (problem.all(":goal").length === 0) symbols.note(problem.whole, "The problem has no goal.");
  const translator = new Translator(symbols, { ...problem.whole, items: problem.all(":goal") });
  const goal = allOf(
    contentsOf(problem, ":goal").flatMap(({ items }) => items.map((each) => translator.condition(each))),
  );
  project.arcs.goal = {
    label: "The goal",
    order: 1,
    beats: [{ id: "beat-1", cards: [], until: printCondition(goal) }],
  };

  const byId = (ids: Map<string, Id>): Map<Id, string> => new Map([...ids].map(([name, id]) => [id, name]));
  return {
    project,
    notes: symbols.notes,
    names: { events: byId(symbols.events.byName), objects: byId(symbols.objects.byName) },
  };
}
