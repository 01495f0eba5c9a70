/** Reads a problem in Sabre's language as a project. Faults are thrown as InputErrors with a file, a line and a column. */
import { constant } from "../../engine/logic/arithmetic";
import { compileWorld } from "../../engine/logic/compile";
import { evaluate } from "../../engine/logic/evaluate";

import { printAmount, printCondition } from "../../engine/logic/print";
import { readExpression, scopeOf } from "../../engine/logic/resolve";
import type { Amount } from "../../engine/logic/syntax";
import { freeId, type Id } from "../../engine/model/ids";

import { emptyProject } from "../../engine/model/project";
import { worldOfImport } from "../pddl/compile-import";
import { type Expression, fail, type Source } from "../pddl/expressions";
import { layOut } from "../pddl/lay-out";
import type { Imported } from "../pddl/read-pddl";
import { labelOf } from "../pddl/wording";
import { Declarations, idFor } from "./declarations";
import { parametersIn, parseExpression } from "./parse";
import { readEvent } from "./read-event";
import { Start } from "./start";
import { reaching } from "./threshold";
import { isName, splitAt, type Token, tokensOf } from "./tokens";
import { OUTSIDE, Translator } from "./translate";

/** PDDL has its brackets round its keywords, and Sabre has no "define". */
export const isSabre = ({ text }: Source): boolean =>
  !/\(\s*define\b/i.test(text) && /\b(entity|property|action|utility)\b[^;]*;/.test(text);

/** `type name : a, b` or `entity name : a, b`. */
function namedWithTypes([keyword, name, colon, ...rest]: Token[]): [Token, Token[]] {
  const types = splitAt(rest, ",").map(({ part: [type, more] }) => (isName(type) && !more ? type : undefined));
  if (!isName(name) || (colon && (colon.text !== ":" || types.length === 0)) || types.includes(undefined))
    fail(keyword, `Expected "${keyword.text} name : type;".`);
  return [name, types.filter((type) => type !== undefined)];
}

function declare(statement: Token[], declared: Declarations): boolean {
  const [keyword, name, bracket, colon, type, extra] = statement;
  if (keyword.text === "type") declared.declareType(...namedWithTypes(statement));
  else if (keyword.text === "entity") declared.declareEntity(...namedWithTypes(statement));
  else if (keyword.text !== "property") return false;
  else if (isName(name) && bracket?.text === "(" && colon?.text === ":" && isName(type) && !extra)
    declared.declareProperty(name, parametersIn(bracket), type);
  else fail(keyword, 'Expected "property name(parameters) : type;".');
  return true;
}

/** The text of a want. */
function wantOf(score: Amount): string {
  const isTest =
    score.op === "if" &&
    [score.then, score.otherwise].every((side, i) => side.op === "constant" && side.value === 1 - i);
  return isTest ? printCondition(score.when) : `more ${printAmount(score)}`;
}

/** The arc's ending is that the author's utility reaches `utility`, or without that, that it rises. */
export function readSabre(source: Source, utility?: number): Imported {
  const project = emptyProject(labelOf(source.name.replace(/^.*[\\/]|\.[^.]*$/g, "")));
  const declared = new Declarations(project);
  const translator = new Translator(declared);
  const start = new Start(declared);
  const statements = splitAt(tokensOf(source), ";").flatMap(({ part }) => (part.length > 0 ? [part] : []));
  if (statements.length === 0) fail({ source, offset: 0 }, "This file has nothing in it.");
  const events = new Map<Id, string>();
  const parameterCounts = new Map<Id, number>();
  const origins = new Map<string, Expression>();
  const originAt = ({ offset }: Token): Expression => ({ word: "", source, offset });
  let score: Amount = constant(0);
  let triggers = 0;

  const rest = statements.filter((statement) => !declare(statement, declared));
  // Whoever is given no utility has no reason to do anything.
  for (const { id } of declared.membersOf("character")) project.objects[id].goals = ["true"];
  for (const statement of rest) {
    const [keyword, second, colon, ...body] = statement;
    if (keyword.text === "action" || keyword.text === "trigger") {
      const [event, parameters] = readEvent(statement, declared, translator);
      // Reactions go in the order of their ids.
      const number =
        keyword.text === "trigger" ? `${String(++triggers).padStart(String(rest.length).length, "0")}-` : "";
      const id = freeId(number + idFor(second.text), (other) => Object.hasOwn(project.events, other));
      project.events[id] = event;
      events.set(id, second.text);
      parameterCounts.set(id, parameters);
      origins.set(`events.${id}`, originAt(keyword));
    } else if (keyword.text === "utility") {
      if (second?.text !== "(" || colon?.text !== ":")
        fail(keyword, 'Expected "utility(): …;" or "utility(character): …;".');
      const written = parseExpression(body, colon);
      const amount: Amount =
        translator.typeOf(written, OUTSIDE) === "boolean"
          ? { op: "if", when: translator.condition(written, OUTSIDE), then: constant(1), otherwise: constant(0) }
          : translator.amount(written, OUTSIDE);
      const owner = parametersIn(second).at(0)?.name;
      const who = owner && declared.entity(owner);
      if (who && !declared.isA(who.kind, "character")) fail(owner, `"${owner.text}" is not a character.`);
      if (who) project.objects[who.id].goals = [wantOf(amount)];
      else score = amount;
      origins.set(who ? `objects.${who.id}` : "arcs.goal", originAt(keyword));
    } else start.add(translator.effect(parseExpression(statement, keyword), OUTSIDE), keyword);
  }
  start.write();

  const ending = { id: "beat-1", cards: [], until: printCondition(reaching(score, ">=", utility ?? 0)) };
  project.arcs.goal = { label: "The goal", order: 1, beats: [ending] };
  const objects = new Map([...declared.entities.byName].map(([name, id]) => [id, name]));
  const imported = { project, notes: [], names: { events, objects }, parameterCounts, origins, duratives: [] };
  const world = worldOfImport(imported, [source]);
  if (utility === undefined) {
    const first = evaluate(readExpression(printAmount(score), scopeOf(world, [])), [], world.start);
    ending.until = printCondition(reaching(score, ">", Number(first)));
  }
  return imported;
}

/** An ordinary project, with a scene to play it in. */
export function importSabre(source: Source): Imported {
  const imported = readSabre(source);
  const { project } = imported;
  const { entities, domainById } = compileWorld(project);
  const hasCharacters = (kind = ""): boolean =>
    domainById.get(kind)?.members.some((member) => entities[member].character) ?? true;
  layOut(project, { isPlace: (kind) => !hasCharacters(kind), knowsCharacters: true });
  // People see only what the problem's own triggers show them.
  for (const fact of Object.values(project.facts)) if (fact.builtIn) fact.obvious = false;
  return imported;
}
