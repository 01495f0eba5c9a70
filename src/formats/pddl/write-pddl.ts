/**
 * Writes a world and one arc as a PDDL domain and problem, so that any planner can complete the story.
 * Each of the author's beats is an action that can only follow the one before it, and the goal is the last.
 */
import { forEachChoice, OPEN, type Predicate } from "../../engine/logic/formula";
import { writtenOut } from "../../engine/logic/repetition";
import { reporting } from "../../engine/logic/resolve";
import { invariantsOf, mustDiffer, type Occurrence, restraintsOn, type Script } from "../../engine/logic/script";
import type { World } from "../../engine/logic/world";
import { idFromLabel, rows } from "../../engine/model/ids";
import { LIMITS } from "../../engine/model/limits";
import { InputError, type Problem } from "../../engine/model/problem";
import { notesOn } from "./export-notes";
import { type Focus, focusFor } from "./focus";
import { withoutClashes } from "./numeric-printer";
import { asksBeliefs, list, Names, PddlPrinter } from "./pddl-printer";
import { reactionsToWrite } from "./write-reactions";

export interface Exported {
  domain: string;
  problem: string;
  /** What could not be carried over. */
  notes: string[];
}

interface Action {
  name: string;
  parameters: string[];
  needs: string[];
  effects: string[];
}

const block = (head: string, lines: string[], indent = "  "): string =>
  `(${head}${lines
    .filter(Boolean)
    .map((line) => `\n${indent}  ${line}`)
    .join("")})`;

const differ = (a: string, b: string): string =>
  a.startsWith("?") || b.startsWith("?") || a === b ? list("not", list("=", a, b)) : "";

/** Simultaneous events as one action. */
function actionOf(
  name: string,
  events: Occurrence[],
  script: Script,
  printer: PddlPrinter,
  { mostCost, inCast }: Focus,
): Action {
  const action: Action = { name, parameters: [], needs: [], effects: [] };
  const variables = new Names();
  const busy: string[] = [];
  for (const [n, event] of events.entries()) {
    const { operator, cast } = event;
    const terms = operator.roles.map((role, slot) => {
      if (cast[slot] !== OPEN) return printer.object(cast[slot]);
      const term = `?${variables.of(`${n} ${role.id}`, role.id === "old" ? "old-role" : role.id)}`;
      const { declaration, guard } = printer.variable(term, role.domain);
      action.parameters.push(declaration);
      action.needs.push(
        guard,
        inCast && role.domain.members.some((member) => !inCast.has(member)) ? printer.inCast(inCast, term) : "",
      );
      return term;
    });
    const slots = { terms, prefix: `each_${n}_` };
    const own = terms.filter((_, slot) => !operator.roles[slot].shared);
    const bans = restraintsOn(event, script).filter(({ cost }) => cost === undefined || cost > mostCost);
    action.needs.push(
      ...terms.flatMap((a, i) => terms.slice(0, i).map((b, j) => (mustDiffer(operator, i, j) ? differ(a, b) : ""))),
      ...own.flatMap((a) => busy.map((b) => differ(a, b))),
      ...operator.needs.map((need) => printer.formula(need, slots)),
      ...bans.map(({ when }) => printer.formula({ op: "not", of: when }, slots)),
    );
    action.effects.push(...withoutClashes(operator.effects).flatMap((effect) => printer.effect(effect, slots)));
    busy.push(...own);
  }
  return action;
}

/** Without this part, the problem would be another story. So what cannot be written is refused, with its place. */
function essential<T>(place: string, write: () => T): T {
  const problems: Problem[] = [];
  const written = reporting(problems, place, write);
  if (written === undefined) throw new InputError(problems[0].message, problems[0].place);
  return written;
}

/** PDDL takes a fluent that has no starting value to be undefined, so each is given one for every choice of objects. */
function startOfFluent(world: World, predicate: Predicate, printer: PddlPrinter): string[] {
  const { id, domains } = predicate;
  if (domains.reduce((count, { members }) => count * members.length, 1) > LIMITS.rows)
    throw new InputError(`"${id}" has more than ${LIMITS.rows} values, which are too many to write as PDDL.`);
  const facts: string[] = [];
  const args: number[] = [];
  forEachChoice(
    domains.map((domain, slot) => ({ slot, domain })),
    args,
    () => {
      const fluent = list(printer.predicate(predicate), ...args.map(printer.object));
      facts.push(list("=", fluent, printer.numbers.constant(world.start.read(predicate, args))));
    },
  );
  return facts;
}

export function writePddl(world: World, script: Script, title: string): Exported {
  const printer = new PddlPrinter(world);
  const focus = focusFor(world, script);
  const actionNames = new Names();
  const name = new Names().of(title, idFromLabel(title, "story"));
  const top = { terms: [], prefix: "each_" };
  const rules = invariantsOf(world, script).map(({ rule, formula }) =>
    essential(`rules.${rule}`, () => printer.formula(formula, top)),
  );
  const reactions = reactionsToWrite(world);
  const noneDue = reactions.map(({ operator, isDue }) =>
    essential(`events.${operator.id}`, () => list("not", printer.formula(isDue, top))),
  );
  const atRest = [...rules, ...noneDue];
  const operators = [...world.operators.values()];
  const hasCosts = operators.some(({ cost }) => cost !== 1);

  const unwritten: Problem[] = [];
  const actions = operators.flatMap((operator) => {
    const event = { operator, cast: operator.roles.map(() => OPEN), inserted: true, chosen: [] };
    const action = reporting(unwritten, operator.event.label, () =>
      actionOf(actionNames.of(operator, operator.id), [event], script, printer, focus),
    );
    if (!action) return [];
    if (hasCosts) action.effects.push(`(increase (total-cost) ${Math.round(operator.cost)})`);
    return action;
  });
  const passed = (beats: number): string => list(printer.predicateNames.of(beats, `after-beat-${beats}`));
  const steps = writtenOut(script.beats).flatMap(({ id, events, until }) => [
    ...(events.length > 0 ? [{ id, events, until: undefined }] : []),
    ...(until ? [{ id, events: [], until }] : []),
  ]);
  for (const [i, { id = i + 1, events, until }] of steps.entries()) {
    const place = `the beat "${id}"`;
    const action = essential(place, () => actionOf(actionNames.of(i, `beat-${i + 1}`), events, script, printer, focus));
    action.needs.push(passed(i), until ? essential(place, () => printer.formula(until, top)) : "");
    action.effects.push(list("not", passed(i)), passed(i + 1));
    actions.push(action);
  }
  for (const action of actions) action.needs.push(...atRest);
  for (const [i, { operator }] of reactions.entries()) {
    const event = { operator, cast: operator.roles.map(() => OPEN), inserted: true, chosen: [] };
    const action = essential(`events.${operator.id}`, () =>
      actionOf(actionNames.of(operator, operator.id), [event], script, printer, { mostCost: Infinity }),
    );
    actions.push({ ...action, needs: [...action.needs, ...noneDue.slice(0, i)] });
  }

  const predicates = [...world.predicateById.values()].filter(
    ({ definition }) => !definition || !asksBeliefs(definition),
  );
  const signatures = predicates.map((predicate) => {
    const terms = predicate.domains.map((_, slot) => `?x${slot}`);
    const declarations = terms.map((term, slot) => printer.variable(term, predicate.domains[slot]).declaration);
    return { predicate, terms, head: list(printer.predicate(predicate), ...declarations) };
  });
  const derived = signatures.flatMap(({ predicate: { definition }, terms, head }) =>
    definition ? [block(`:derived ${head}`, [printer.formula(definition, { terms, prefix: "each_" })])] : [],
  );
  const kinds = rows(world.source.kinds).filter(([id]) => id !== "object");
  const fluents = [...signatures.flatMap(({ predicate, head }) => (predicate.range ? head : [])), ...printer.tallies];
  const functions = [...fluents, ...(hasCosts ? ["(total-cost)"] : [])].map((head) => `${head} - number`);
  const domain = [
    list(
      ":requirements :adl",
      fluents.length > 0 ? ":numeric-fluents" : "",
      derived.length > 0 ? ":derived-predicates" : "",
      hasCosts ? ":action-costs" : "",
    ),
    block(
      ":types",
      kinds.map(([id, { parents }]) => `${printer.type(id)} - ${printer.type(parents?.[0])}`),
    ),
    block(
      ":constants",
      world.entities.map(
        ({ index, object, area }) => `${printer.object(index)} - ${printer.type((object ?? area)?.kind)}`,
      ),
    ),
    block(":predicates", [
      ...signatures.flatMap(({ predicate, head }) => (predicate.range ? [] : head)),
      ...[...printer.helpers].map(([helper, { parameters }]) => list(helper, parameters)),
      ...Array.from({ length: steps.length + 1 }, (_, beats) => passed(beats)),
    ]),
    functions.length > 0 ? list(":functions", ...functions) : "",
    ...derived,
    ...actions.map((action) =>
      block(`:action ${action.name}`, [
        `:parameters ${list(...action.parameters)}`,
        `:precondition ${block("and", action.needs, "    ")}`,
        `:effect ${block("and", action.effects, "    ")}`,
      ]),
    ),
  ];
  const facts = predicates.flatMap((predicate) =>
    predicate.range
      ? startOfFluent(world, predicate, printer)
      : [...world.start.rows(predicate)].map((args) => list(printer.predicate(predicate), ...args.map(printer.object))),
  );
  const problem = [
    list(":domain", name),
    block(":init", [
      passed(0),
      ...facts,
      ...[...printer.tallies].map((fluent) => list("=", fluent, "0")),
      ...[...printer.helpers.values()].flatMap((helper) => helper.facts),
      hasCosts ? "(= (total-cost) 0)" : "",
    ]),
    list(":goal", list("and", passed(steps.length), ...atRest)),
    hasCosts ? "(:metric minimize (total-cost))" : "",
  ];
  const texts = [...printer.numbers.texts].map(([text, number]) => `${number} for “${text}”`);
  return {
    domain: `${block(`define (domain ${name})`, domain, "")}\n`,
    problem: `${block(`define (problem ${name}-story)`, problem, "")}\n`,
    notes: [
      ...notesOn(world, script, focus),
      ...unwritten.map(({ place, message }) => `The event “${place}” is left out. ${message}`),
      ...(texts.length > 0 ? [`Texts are written as numbers: ${texts.join(", ")}.`] : []),
    ],
  };
}
