/** Reads a PDDL domain and problem as a project. Faults are thrown as InputErrors with a file, a line and a column. */
import { printCondition } from "../../engine/logic/print";
import type { Id } from "../../engine/model/ids";
import { LIMITS } from "../../engine/model/limits";
import { emptyProject, type Project } from "../../engine/model/project";
import {
  type Expression,
  fail,
  headOf,
  itemsOf,
  operandsOf,
  readTypedNames,
  type Source,
  spellingOf,
  wordOf,
} from "./expressions";
import { Fluents } from "./fluents";
import type { Wants } from "./intentions";
import { variantsOf } from "./objectives";
import { readAction } from "./read-actions";
import { readAxioms } from "./read-axioms";
import { addCostRules, hasCostMetric } from "./read-costs";
import type { Durative } from "./read-durative";
import { contentsOf, type Definition, findDefinitions, isTimedLiteral } from "./sections";
import { Symbols } from "./symbols";
import { allOf, Translator } from "./translate";
import { labelOf, wordsOf } from "./wording";

export interface Imported {
  project: Project;
  notes: string[];
  /** The name in the files of each event and each object. */
  names: { events: Map<Id, string>; objects: Map<Id, string> };
  /** How many of each event's roles are named in a plan. */
  parameterCounts: Map<Id, number>;
  /** Where each worked-out fact, each event and the goal were given, by its place in the project. */
  origins: Map<string, Expression>;
  duratives: Durative[];
  /** What each object intends, or may come to. */
  wants?: Map<Id, Wants>;
}

function readDeclarations(symbols: Symbols, domain: Definition, problem: Definition): void {
  for (const { items, within } of contentsOf(domain, ":types")) {
    for (const { name, types } of readTypedNames(items, within)) symbols.declareType(spellingOf(name), types);
  }
  for (const { items, within } of [...contentsOf(domain, ":constants"), ...contentsOf(problem, ":objects")]) {
    for (const typed of readTypedNames(items, within)) symbols.declareObject(typed);
  }
  for (const predicate of contentsOf(domain, ":predicates").flatMap(({ items }) => items)) {
    const [head, ...parameters] = itemsOf(predicate, "a predicate");
    const name = wordOf(head, "the predicate's name", predicate);
    symbols.declareFact(spellingOf(head), symbols.rolesOf(name, parameters, predicate));
  }
}

/** The first word that stands where an object should, and is not one. */
function strayIn(symbols: Symbols, { items = [] }: Expression): Expression | undefined {
  if (items.at(0)?.word === "=" || items.at(0)?.word === "not") return items.at(1) && strayIn(symbols, items[1]);
  return items.slice(1).find(({ word }) => word !== "" && !word.startsWith("?") && !symbols.objects.byName.has(word));
}

/** The starting facts, out of any `and` around them. */
function factsIn(domain: Definition, problem: Definition): Expression[] {
  function flat(fact: Expression): Expression[] {
    const [head, ...rest] = itemsOf(fact, "a starting fact");
    if (isTimedLiteral(fact)) fail(fact, "Timed initial literals are not supported.");
    return head?.word === "and" ? rest.flatMap(flat) : head ? [fact] : [];
  }
  return [...contentsOf(domain, ":timeless"), ...contentsOf(problem, ":init")].flatMap(({ items }) =>
    items.flatMap(flat),
  );
}

function readStartingFact(translator: Translator, fact: Expression): void {
  const { symbols, fluents } = translator;
  const { project } = symbols;
  const head = headOf(fact);
  const stray = strayIn(symbols, fact);
  if (stray) symbols.note(stray, `Left out: this starting fact, as there is no object called "${stray.word}".`);
  else if (head === "not") translator.atom(operandsOf(fact, 1)[0]);
  else if (head === "=") fluents.start(fact, (word) => translator.term(word));
  else if (translator.isModal(fact)) {
    if (head !== "intends") return symbols.note(fact, `Not carried over: "${head}".`);
    symbols.intentions.start(translator, fact);
  } else {
    const atom = translator.atom(fact);
    if (project.facts[atom.fact].means === undefined) symbols.assert(atom.fact, atom.args);
    else symbols.note(fact, `Left out: this starting fact, as "${head}" is worked out from other facts.`);
  }
}

/** In a domain that names agents, an action without any is nobody's choice. */
function markAccidents({ events }: Project): void {
  const all = Object.values(events);
  const accidents = all.filter(({ roles }) => !roles.some(({ acts }) => acts));
  if (accidents.length < all.length) for (const event of accidents) event.happens = "by-accident";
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
    if (named.toLowerCase() !== domain.name.toLowerCase())
      symbols.note(within, `The problem is for "${named}", but the domain is "${domain.name}".`);
  }
  readDeclarations(symbols, domain, problem);
  const fluents = new Fluents(symbols);
  fluents.declare(domain, problem);
  const starting = new Translator(symbols, fluents, { ...problem.whole, items: [] });
  const facts = factsIn(domain, problem);
  for (const fact of facts) if (headOf(fact) === "=") readStartingFact(starting, fact);
  readAxioms(symbols, fluents, domain);
  const hasCosts = !ignoresCosts && hasCostMetric(symbols, problem);
  const actions = [...domain.all(":action"), ...domain.all(":durative-action")]
    .flatMap((action) => variantsOf(symbols, domain, problem, action))
    .map((variant) => readAction(symbols, fluents, variant, hasCosts));
  markAccidents(project);
  for (const event of Object.values(project.events)) if (event.cost) event.cost = Math.min(event.cost, LIMITS.cost);
  for (const fact of facts) if (headOf(fact) !== "=") readStartingFact(starting, fact);
  if (hasCosts)
    addCostRules(
      symbols,
      fluents,
      actions.flatMap(({ costs }) => costs),
    );

  for (const length of problem.all(":length")) symbols.note(length, "Not carried over: this bound on a plan's length.");
  if (problem.all(":goal").length === 0) symbols.note(problem.whole, "The problem has no goal.");
  const translator = new Translator(symbols, fluents, { ...problem.whole, items: problem.all(":goal") });
  symbols.origins.set("arcs.goal", problem.all(":goal").at(0) ?? problem.whole);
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
    parameterCounts: symbols.parameterCounts,
    origins: symbols.origins,
    duratives: actions.flatMap(({ durative }) => durative ?? []),
    wants: symbols.intentions.finish(),
    names: { events: symbols.actionNames, objects: byId(symbols.objects.byName) },
  };
}
