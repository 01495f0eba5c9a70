/** New events and affordances. */
import type { Id } from "../model/ids";
import type { Project } from "../model/project";
import { addRow, type Made } from "../model/tables";
import { plainestCharacter } from "./kinds";

export function addEventRow(project: Project): Made {
  return addRow(project, "events", "new event", {
    label: "New event",
    roles: [{ id: "actor", kind: plainestCharacter(project) }],
  });
}

/** One that serves an intention lasts long enough to be a part of someone's day. */
export function addAffordance(project: Project, owner?: Id, serves?: Id): Made {
  const user = plainestCharacter(project);
  const roles = [
    { id: owner === undefined || owner === user || owner === "user" ? "owner" : owner, kind: owner },
    { id: "user", kind: user },
  ];
  return addRow(project, "affordances", "new affordance", {
    label: "New affordance",
    roles,
    ...(serves === undefined ? { duration: 3 } : { serves, duration: 600 }),
  });
}

/** An event that does nothing but use an affordance, with its user first. */
export function addEventFor(project: Project, id: Id): Made {
  const { label, roles: given, duration } = project.affordances[id];
  const roles = [...given.slice(1, 2), ...given.slice(0, 1), ...given.slice(2)];
  const cast = Object.fromEntries(roles.map((role) => [role.id, role.id]));
  const [verb, ...rest] = label.toLowerCase().split(" ");
  const does = [verb + (/(s|x|sh|ch|o)$/.test(verb) ? "es" : "s"), ...rest]
    .join(" ")
    .replace(new RegExp(`( the| an?)? ${roles[1]?.id}$`), "");
  const sentence =
    roles.length > 0
      ? [`{${roles[0].id}}`, does, ...roles.slice(1, 2).map((role) => `{${role.id}}`)].join(" ")
      : undefined;
  return addRow(project, "events", label, {
    label,
    sentence,
    roles,
    duration,
    tree: { type: "call", affordance: id, cast },
  });
}
