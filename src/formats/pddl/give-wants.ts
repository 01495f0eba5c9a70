/** Makes the intentions of a story in Glaive's dialect its characters' wants. */
import { evaluate } from "../../engine/logic/evaluate";
import type { World } from "../../engine/logic/world";
import { lookup, rows } from "../../engine/model/ids";
import { ancestry } from "../../engine/model/kinds";
import type { Imported } from "./read-pddl";

/** An agent who never intends anything is content, and so does nothing. */
export function giveWants({ project: { kinds, objects, events }, wants }: Imported): void {
  const acting = new Set(
    Object.values(events).flatMap(({ roles }) => roles.filter(({ acts }) => acts).map(({ kind }) => kind)),
  );
  // Where an agent has no type, anything could be one, and only a character's wants count.
  if (acting.has("object")) kinds.object.character = true;
  for (const [id, object] of rows(objects)) {
    const own = wants?.get(id);
    if (own) object.goals = [...own.later, ...own.starting];
    else if (ancestry(kinds, object.kind).some((kind) => acting.has(kind))) object.goals = ["true"];
  }
}

/**
 * Glaive does not rank intentions, and one that is met never holds anyone back from another. So those that are met at
 * the start come last.
 */
export function rankWants({ project, wants }: Imported, world: World): void {
  for (const [who, compiled] of world.wants) {
    const { id } = world.entities[who];
    const own = wants?.get(id);
    const object = lookup(project.objects, id);
    if (!own || !object) continue;
    const met = new Set(compiled.filter(({ amount }) => evaluate(amount, [who], world.start)).map(({ text }) => text));
    object.goals = [...own.later, ...own.starting.toSorted((a, b) => Number(met.has(a)) - Number(met.has(b)))];
  }
}
