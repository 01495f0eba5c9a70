/**
 * Writes a world and one arc as a PDDL domain and problem, so that any planner can complete the story.
 * Each of the author's beats is an action that can only follow the one before it, and the goal is the last.
 */
import { OPEN } from "../../engine/logic/formula";
import { invariantsOf, mustDiffer, type Occurrence, restraintsOn, type Script } from "../../engine/logic/script";
import type { World } from "../../engine/logic/world";
import { idFromLabel, rows } from "../../engine/model/ids";
import { type Focus, focusFor } from "./focus";
import { list, Names, PddlPrinter } from "./pddl-printer";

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
    action.effects.push(...operator.effects.flatMap((effect) => printer.effect(effect, slots)));
    busy.push(...own);
  }
  return action;
}

function notesOn(world: World, script: Script, { mostCost, inCast }: Focus): string[] {
  const hasReluctance = [...world.operators.values()].some(({ restraints }) =>
    restraints.some(({ cost }) => cost !== undefined),
  );
  return [
    "The scene, staging, sentences and durations have no place in PDDL.",
    inCast ? "Look-alike extras that this story does not need are left out of the problem's (in-cast) facts." : "",
    mostCost < Infinity
      ? `Rules that add a cost of more than ${mostCost} are written as bans, as this story needs no last resort.`
      : "",
    hasReluctance ? `${mostCost < Infinity ? "Other rules" : "Rules"} that only add a cost are left out.` : "",
    script.beats.some(({ events }) => events.length > 1)
      ? "The events of a beat are one action, with no check that their order does not matter."
      : "",
  ].filter(Boolean);
}

export function writePddl(world: World, script: Script, title: string): Exported {
  const printer = new PddlPrinter(world);
  const focus = focusFor(world, script);
  const actionNames = new Names();
  const name = new Names().of(title, idFromLabel(title, "story"));
  const top = { terms: [], prefix: "each_" };
  const rules = invariantsOf(world, script).map(({ formula }) => printer.formula(formula, top));
  const operators = [...world.operators.values()];
  const hasCosts = operators.some(({ cost }) => cost !== 1);

  const actions = operators.map((operator) => {
    const event = { operator, cast: operator.roles.map(() => OPEN), inserted: true, chosen: [] };
    const action = actionOf(actionNames.of(operator, operator.id), [event], script, printer, focus);
    if (hasCosts) action.effects.push(`(increase (total-cost) ${Math.round(operator.cost)})`);
    return action;
  });
  const passed = (beats: number): string => list(printer.predicateNames.of(beats, `after-beat-${beats}`));
  const steps = script.beats.flatMap(({ events, until }) => [
    ...(events.length > 0 ? [{ events, until: undefined }] : []),
    ...(until ? [{ events: [], until }] : []),
  ]);
  for (const [i, { events, until }] of steps.entries()) {
    const action = actionOf(actionNames.of(i, `beat-${i + 1}`), events, script, printer, focus);
    action.needs.push(passed(i), until ? printer.formula(until, top) : "");
    action.effects.push(list("not", passed(i)), passed(i + 1));
    actions.push(action);
  }

  const signatures = world.predicates.map((predicate) => {
    const terms = predicate.domains.map((_, slot) => `?x${slot}`);
    const declarations = terms.map((term, slot) => printer.variable(term, predicate.domains[slot]).declaration);
    return { predicate, terms, head: list(printer.predicate(predicate), ...declarations) };
  });
  const derived = signatures.flatMap(({ predicate: { definition }, terms, head }) =>
    definition ? [block(`:derived ${head}`, [printer.formula(definition, { terms, prefix: "each_" })])] : [],
  );
  const kinds = rows(world.source.kinds).filter(([id]) => id !== "object");
  const domain = [
    list(":requirements :adl", derived.length > 0 ? ":derived-predicates" : "", hasCosts ? ":action-costs" : ""),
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
      ...signatures.map(({ head }) => head),
      ...[...printer.helpers].map(([helper, { parameters }]) => list(helper, parameters)),
      ...Array.from({ length: steps.length + 1 }, (_, beats) => passed(beats)),
    ]),
    hasCosts ? "(:functions (total-cost) - number)" : "",
    ...derived,
    ...actions.map((action) =>
      block(`:action ${action.name}`, [
        `:parameters ${list(...action.parameters)}`,
        `:precondition ${block("and", [...action.needs, ...rules], "    ")}`,
        `:effect ${block("and", action.effects, "    ")}`,
      ]),
    ),
  ];
  const facts = world.predicates.flatMap((predicate) =>
    [...world.start.rows(predicate)].map((args) => list(printer.predicate(predicate), ...args.map(printer.object))),
  );
  const problem = [
    list(":domain", name),
    block(":init", [
      passed(0),
      ...facts,
      ...[...printer.helpers.values()].flatMap((helper) => helper.facts),
      hasCosts ? "(= (total-cost) 0)" : "",
    ]),
    list(":goal", list("and", passed(steps.length), ...rules)),
    hasCosts ? "(:metric minimize (total-cost))" : "",
  ];
  return {
    domain: `${block(`define (domain ${name})`, domain, "")}\n`,
    problem: `${block(`define (problem ${name}-story)`, problem, "")}\n`,
    notes: notesOn(world, script, focus),
  };
}
