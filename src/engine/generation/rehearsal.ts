/** A quest template is drawn, completed and previewed in a world of its own, where a stand-in fills each role. */
import { tryParsing } from "../logic/parse";
import { startingFactOf } from "../logic/start";
import type { Condition } from "../logic/syntax";
import { biomesOf, HERE, type Making, type Site, type Template } from "../model/generation";
import { type Id, lookup, rows } from "../model/ids";
import { ancestry, inherited, lookOf } from "../model/kinds";
import type { Point, Project } from "../model/project";
import { rectangle } from "./cells";
import { withoutSubject } from "./statements";

/** The metres of room for each stand-in. */
const WIDTH = 4;
/** The depth of a site, in metres. */
const DEPTH = 14;

const factsIn = (condition: Condition | undefined): Condition[] =>
  condition?.op === "and" ? condition.parts.flatMap(factsIn) : condition ? [condition] : [];

function build(project: Project, { sites }: Template): Project {
  const { kinds } = project;
  const world: Pick<Project, "areas" | "objects" | "passages"> = { areas: {}, objects: {}, passages: {} };
  const nameOf = (id: Id): string => `the ${id.replaceAll("-", " ")}`;
  const isLand = (kind: Id): boolean => biomesOf(project).some((biome) => ancestry(kinds, biome).includes(kind));
  const anyPlace = rows(project.facts).find(([, { builtIn }]) => builtIn === "location")?.[1].roles?.[1]?.kind;
  let west = 0;
  function addSite({ id, kind = anyPlace, roles = [], makes = [] }: Site, before?: Site): void {
    const all: Partial<Making>[] = [...roles, ...makes];
    const width = Math.max(3, all.length) * WIDTH + 2;
    world.areas[id] = {
      label: nameOf(id),
      kind,
      color: lookOf(kinds, { kind }).color,
      outline: rectangle([west + width / 2, 0], [width, DEPTH]),
    };
    if (before) world.passages[`to-${id}`] = { between: [before.id, id], position: [west, 3], width: 4 };
    for (const [i, { id: role = "", kind: own = "", in: host, around }] of all.entries()) {
      const middle: Point = [west + 1 + (i + 0.5) * WIDTH, -3];
      if (inherited(kinds, own, "plot") ?? isLand(own)) {
        const outline = rectangle(middle, [WIDTH - 0.6, 5]);
        world.areas[role] = {
          label: nameOf(role),
          kind: own,
          parent: id,
          color: lookOf(kinds, { kind: own }).color,
          outline,
        };
        world.passages[`to-${role}`] = { between: [role, id], position: [middle[0], -0.5], width: 2 };
      } else if (lookup(kinds, own)) {
        const [corner] = (!around && host !== id && lookup(world.areas, host ?? "")?.outline) || [];
        world.objects[role] = {
          label: nameOf(role),
          kind: own,
          position: corner ? [corner[0] + 1 + (i % 2) * 1.4, corner[1] + 1 + (i % 3) * 1.4] : [middle[0], 2],
        };
      }
    }
    west += width;
  }
  for (const [id, object] of rows(project.objects))
    if (object.player || !object.position)
      world.objects[id] = { ...object, position: object.player ? [1.5, 5] : undefined };
  sites.forEach((site, i) => addSite(site, sites[i - 1]));
  const flags = [...(project.flags ?? [])];
  for (const { id, needs = [], effects = [] } of sites)
    for (const fact of [...needs, ...effects]
      .flatMap((text) => factsIn(tryParsing(text)))
      .flatMap((part) => startingFactOf(part) ?? [])) {
      const args = fact.args.map((name) => (name === HERE ? id : name));
      const row = lookup(world.areas, args[0] ?? "") ?? lookup(world.objects, args[0] ?? "");
      const known = lookup(project.facts, fact.fact);
      if (!known || known.means || (known.builtIn && known.builtIn !== "carrying")) continue;
      if (row) row.facts = [...(row.facts ?? []), withoutSubject({ ...fact, args })];
      else if (args.length === 0) flags.push(withoutSubject(fact));
    }
  const rules = Object.fromEntries(
    rows(project.rules).filter(([, { arc }]) => arc === undefined || lookup(project.arcs, arc)?.template),
  );
  const observers = [{ position: [west / 2, DEPTH / 2 - 1] satisfies Point, heading: 180 }];
  return {
    ...project,
    ...world,
    flags,
    rules,
    observers,
    markers: [],
    occluders: [],
    life: undefined,
    detail: { pins: Object.fromEntries(Object.keys(world.areas).map((id) => [id, 3])) },
  };
}

const known = new WeakMap<Template, { from: Project; made: Project }>();
const PARTS = ["kinds", "facts", "flags", "objects", "rules", "grammar"] as const;

/** The project itself for any other arc. Its world stays the very same while only the cards change. */
export function rehearsalOf(project: Project, id: Id): Project {
  const template = lookup(project.arcs, id)?.template;
  if (!template) return project;
  const last = known.get(template);
  if (last?.from === project) return last.made;
  const { areas, objects, passages, flags, rules, observers, markers, occluders, life, detail } =
    last && PARTS.every((part) => last.from[part] === project[part]) ? last.made : build(project, template);
  const made = { ...project, areas, objects, passages, flags, rules, observers, markers, occluders, life, detail };
  known.set(template, { from: project, made });
  return made;
}
