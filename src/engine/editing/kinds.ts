/** Making kinds, and objects of them. */
import { capitalise } from "../logic/describe";
import { type Id, lookup, rows } from "../model/ids";
import { ancestry, inherited } from "../model/kinds";
import type { Meaning, Point, Project } from "../model/project";
import { addRow, type Made, withRow } from "../model/tables";
import { sizeOf } from "../space/geometry";
import { DOOR, PERSON, type Template } from "./library";

/** The kind that one role of a built-in fact takes: what places are, or what can be carried. */
export function builtInKind({ facts, kinds }: Project, meaning: Meaning, role: number): Id | undefined {
  const kind = Object.values(facts)
    .find(({ builtIn }) => builtIn === meaning)
    ?.roles?.at(role)?.kind;
  return kind !== undefined && lookup(kinds, kind) ? kind : undefined;
}

/** The kind that other characters go under. */
export const plainestCharacter = (project: Project): Id | undefined =>
  builtInKind(project, "carrying", 0) ??
  rows(project.kinds).find(
    ([id, { character }]) =>
      character &&
      !ancestry(project.kinds, id)
        .slice(1)
        .some((above) => project.kinds[above].character),
  )?.[0];

/** "the chair", and then "the chair 2". */
export function numbered(noun: string, others: { label: string }[]): string {
  const taken = new Set(others.map(({ label }) => label));
  let label = `the ${noun}`;
  for (let n = 2; taken.has(label); n++) label = `the ${noun} ${n}`;
  return label;
}

export function addObject(project: Project, kind: Id, position: Point | undefined, name?: string): Made & { id: Id } {
  const label =
    name ?? numbered((lookup(project.kinds, kind)?.label ?? kind).toLowerCase(), Object.values(project.objects));
  return addRow(project, "objects", label, { label, kind, position });
}

/** The world's kinds that such a thing belongs under, so that events already fit it. None is above another. */
export function parentsFor(project: Project, { sort, under = [] }: Pick<Template, "sort" | "under">): Id[] {
  const usual = {
    character: plainestCharacter(project),
    item: builtInKind(project, "carrying", 1),
    fixture: undefined,
  };
  return nearestOf(project.kinds, [usual[sort] ?? [], under.filter((id) => lookup(project.kinds, id))].flat());
}

export const nearestOf = (kinds: Project["kinds"], ids: Id[]): Id[] =>
  [...new Set(ids)].filter((id) => !ids.some((other) => other !== id && ancestry(kinds, other).includes(id)));

/** A world's first kind of character is the plain one, so that a person never ends up as a kind of ghost. */
export function addKind(start: Project, template: Template): Made & { id: Id } {
  const { label, sort, look, spots } = template;
  const lacksPerson = sort === "character" && template !== PERSON && plainestCharacter(start) === undefined;
  const project = lacksPerson ? addKind(start, PERSON).project : start;
  const parents = parentsFor(project, template);
  const isCharacter = parents.some((parent) => inherited(project.kinds, parent, "character"));
  return addRow(project, "kinds", label, {
    label: capitalise(label),
    parents: parents.length > 0 ? parents : undefined,
    character: (sort === "character" && !isCharacter) || undefined,
    // By its shape, a pack for carrying that comes later knows it for a thing to carry.
    look: sort === "item" && parents.length === 0 ? { shape: "parcel", ...look } : look,
    spots,
  });
}

/** The world's kind of that name and shape. */
export const kindLike = (kinds: Project["kinds"], template: Template): Id | undefined =>
  Object.keys(kinds).find((id) => kinds[id].label === template.label && kinds[id].look?.shape === template.look.shape);

export function kindFor(project: Project, template: Template): Made & { id: Id } {
  const id = kindLike(project.kinds, template);
  return id === undefined ? addKind(project, template) : { project, refs: [], id };
}

export const isDoorKind = ({ kinds }: Project, id: Id): boolean => inherited(kinds, id, "passable") !== undefined;

/** Hangs a door in a passage, named after the room that it leads into. A world without a kind of door is given one. */
export function hangDoor(start: Project, passage: Id, wanted?: Id): Project {
  const kind = wanted ?? rows(start.kinds).find(([, { passable }]) => passable !== undefined)?.[0];
  const made =
    kind === undefined
      ? addRow(start, "kinds", "door", { label: DOOR.label, passable: "true", look: DOOR.look })
      : { project: start, id: kind };
  const [smaller] = start.passages[passage].between
    .flatMap((end) => lookup(start.areas, end) ?? [])
    .sort((a, b) => Number(b.walled ?? false) - Number(a.walled ?? false) || sizeOf(a.outline) - sizeOf(b.outline));
  const name = numbered(`${smaller?.label.replace(/^the /i, "") ?? ""} door`.trim(), Object.values(start.objects));
  const { project, id: door } = addObject(made.project, made.id, undefined, name);
  return withRow(project, "passages", passage, { ...project.passages[passage], door });
}
