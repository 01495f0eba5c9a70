/**
 * Events never overlap, so a problem with durative actions may have a plan that we cannot find. It is impossible only if
 * it is so with each action cut into its start, its middle and its end, which anything may come between.
 */
import { compileWorld } from "../../engine/logic/compile";
import { Budget, withinBudget } from "../../engine/logic/grounding/budget";
import { printCondition } from "../../engine/logic/print";
import { type Condition, statementAbout } from "../../engine/logic/syntax";
import type { World } from "../../engine/logic/world";
import { freeId, type Id, type Table } from "../../engine/model/ids";
import type { Project } from "../../engine/model/project";
import type { Solution } from "../../engine/planner/solve-task";
import { solve } from "../../engine/planner/solve";
import { goalOf } from "./compile-import";
import { fail, placeOf } from "./expressions";
import { type Durative, lendsAnything } from "./read-durative";
import type { Imported } from "./read-pddl";
import { textsOf } from "./translate";

/** A few seconds at most. */
const WORK = 1e8;

function shortBudget(): Budget {
  const budget: Budget = new Budget({ onProgress: () => budget.work > WORK });
  return budget;
}

function withActionsCut(project: Project, duratives: Durative[]): Project {
  const facts = { ...project.facts };
  const events = { ...project.events };
  function add<Row>(table: Table<Row>, wanted: string, row: Row): Id {
    const id = freeId(`${wanted}-under-way`, (other) => Object.hasOwn(table, other));
    table[id] = row;
    return id;
  }
  for (const { event, phases } of duratives) {
    const { roles, label } = events[event];
    delete events[event];
    const args = roles.map(({ id }) => id);
    // The counts say how many are at each point. The fact spares grounding the casts that never start.
    const begun: Condition = { op: "atom", fact: add(facts, event, { sentence: label, roles }), args };
    const counts = [0, 1].map(() => ({
      fact: add(facts, event, { sentence: label, roles, counter: { least: 0 } }),
      args,
    }));
    for (const [i, { needs, effects }] of phases.entries()) {
      const leaves = i > 0 ? [statementAbout(counts[i - 1], "-=", 1)] : [begun];
      const enters = i < counts.length ? [statementAbout(counts[i], "+=", 1)] : [];
      add(events, event, {
        label,
        roles,
        overlappingRoles: true,
        needs: textsOf(i > 0 ? [begun, ...needs] : needs),
        effects: [...effects, ...leaves, ...enters].map(printCondition),
      });
    }
  }
  return { ...project, facts, events, rules: {} };
}

function probe(world: World, project: Project, budget: Budget): Solution["status"] {
  return solve(world, goalOf(world, project), budget, { isProbe: true, isSuspect: true, work: WORK }).status;
}

/** The likeliest to be needed under way is one that takes back at its end what it gave at its start. */
const suspectIn = ({ duratives }: Imported): Durative => duratives.find(lendsAnything) ?? duratives[0];

/** For a problem that has no plan with one action at a time. It returns only if overlapping could not help. */
export function refuseIfOverlapCouldHelp(imported: Imported, budget: Budget): void {
  const { project, duratives } = imported;
  if (duratives.length === 0) return;
  const cut = withActionsCut(project, duratives);
  const isImpossible =
    !duratives.some(({ looksBack }) => looksBack) &&
    withinBudget(
      () => probe(compileWorld(cut), cut, budget) === "exhausted",
      () => false,
    );
  if (!isImpossible) {
    fail(
      suspectIn(imported).place,
      "Durative actions that overlap are not supported, and this problem has no plan with one action at a time.",
    );
  }
}

/** The project will say nothing of overlapping, so whether its goal needs that is settled before it is made. */
export function checkOverlap(imported: Imported, world: World): void {
  if (imported.duratives.length === 0) return;
  const status = withinBudget(
    () => probe(world, imported.project, shortBudget()),
    () => "gave-up",
  );
  if (status === "exhausted") refuseIfOverlapCouldHelp(imported, shortBudget());
  if (status !== "gave-up") return;
  imported.notes.push(
    `${placeOf(suspectIn(imported).place)}: Events do not overlap, and a short search found no plan without that. ` +
      "If Complete finds none, the problem may still have one.",
  );
}
