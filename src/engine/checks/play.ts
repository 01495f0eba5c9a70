/** Faults in what makes a story interactive, that reading its beats does not meet. */
import { holds } from "../logic/evaluate";
import type { World } from "../logic/world";
import { arcsInOrder } from "../model/arcs";
import { type Id, rows } from "../model/ids";
import type { Problem } from "../model/problem";
import type { Project } from "../model/project";
import { interactionRef, keyOf, rowAt } from "../model/tables";

function faultsInAnswering(project: Project, place: string, id: Id): Problem[] {
  const action = rowAt(project, interactionRef(project, id));
  if (!action) return [{ severity: "error", place, message: `There is no event or affordance called "${id}".` }];
  const message = `This response is never used, since the player cannot do “${action.label}”.`;
  return action.byPlayer === undefined ? [{ severity: "warning", place, message }] : [];
}

export function checkPlay(project: Project, world: World): Problem[] {
  const problems: Problem[] = [];
  const named = new Set<Id>();
  const warn = (place: string, message: string): unknown => problems.push({ severity: "warning", place, message });
  function mustExist(place: string, table: "endings" | "arcs", noun: string, id: Id | undefined): void {
    if (table === "endings" && id !== undefined) named.add(id);
    if (id !== undefined && !Object.hasOwn(project[table], id))
      problems.push({ severity: "error", place, message: `There is no ${noun} called "${id}".` });
  }
  for (const [id, { beats, responses = [] }] of arcsInOrder(project)) {
    for (const [row, { ending }] of beats.entries()) {
      mustExist(`arcs.${id}.beats[${row}].ending`, "endings", "ending", ending);
    }
    for (const [i, { interaction, repair, ending, at = [] }] of responses.entries()) {
      const place = `arcs.${id}.responses[${i}]`;
      if (interaction !== undefined) problems.push(...faultsInAnswering(project, place, interaction));
      mustExist(place, "arcs", "arc", repair);
      mustExist(place, "endings", "ending", ending);
      if (at.length > 0 && !beats.some((beat) => at.includes(beat.id)))
        warn(place, "The beats that this response is for are gone.");
    }
  }
  for (const { rule, label, arc, formula } of world.invariants)
    if (arc === undefined && !holds(formula, [], world.start))
      problems.push({
        severity: "error",
        place: `rules.${rule}`,
        message: `The rule “${label}” is broken before the story begins.`,
      });
  for (const [id] of rows(project.endings)) if (!named.has(id)) warn(`endings.${id}`, "Nothing leads to this ending.");
  for (const [id, { operator, slot }] of world.interactions) {
    const { domain, id: role } = operator.roles[slot];
    const place = `${keyOf(interactionRef(project, id))}.byPlayer`;
    if (world.player === undefined) warn(place, "It is for the player, but no character is the player.");
    else if (!domain.has.has(world.player)) warn(place, `The player does not fit its role “${role}”.`);
  }
  return problems;
}
