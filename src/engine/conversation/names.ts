/** What the text calls speakers, endings and beats, and what those names stand for when they are read. */
import { freeId, type Id, ID_PATTERN, idFromLabel, lookup, rows, type Table } from "../model/ids";
import { LIMITS } from "../model/limits";
import type { Project, Role } from "../model/project";
import { capitalise } from "../writing/letter-case";
import { SPEAKER } from "./read-row";

export type Vocabulary = Pick<Project, "objects" | "areas" | "events" | "endings" | "writtenIn">;

const ARTICLE = /^(the|an?) /i;

export const folded = (name: string): string => name.normalize().toLowerCase().trim();

/** The id that a name would have if it stood for anything. */
export function idLike(name: string, fallback: Id): Id {
  const bare = name.replace(/^\^/, "");
  return ID_PATTERN.test(bare) && bare.length <= LIMITS.idLength ? bare : idFromLabel(bare, fallback);
}

const indexes = new WeakMap<object, Map<string, Id>>();

function byLabel(table: Table<{ label: string }>): Map<string, Id> {
  const known = indexes.get(table);
  if (known) return known;
  const index = new Map<string, Id>();
  const all = rows(table).reverse();
  for (const [id, { label }] of all) index.set(folded(label).replace(ARTICLE, ""), id);
  for (const [id, { label }] of all) index.set(folded(label), id);
  indexes.set(table, index);
  return index;
}

/** A row goes by its id, or by its label in any case and with or without its article. `^` is for an id alone. */
export function rowCalled(table: Table<{ label: string }>, name: string): Id | undefined {
  const id = name.replace(/^\^/, "");
  if (lookup(table, id)) return id;
  if (id !== name) return undefined;
  const plain = idFromLabel(name, "");
  return (
    byLabel(table).get(folded(name)) ??
    (lookup(table, plain) && plain.replaceAll("-", " ") === folded(name) ? plain : undefined)
  );
}

export const entityCalled = ({ objects, areas }: Vocabulary, name: string): Id | undefined =>
  rowCalled(objects, name) ?? rowCalled(areas, name);

/** A role of the card's event hides a character. */
export function speakerCalled(world: Vocabulary, name: string, roles: Role[] = []): Id | undefined {
  const role = roles.find(({ id }) => id === folded(name));
  return role?.id ?? (name.startsWith("^") ? idLike(name, "someone") : entityCalled(world, name));
}

export function nameOfSpeaker(world: Vocabulary, who: Id, roles: Role[] = []): string {
  const label = (lookup(world.objects, who) ?? lookup(world.areas, who))?.label ?? who;
  const names = roles.some(({ id }) => id === who) ? [who] : [capitalise(label, world.writtenIn), who];
  const fits = (name: string): boolean =>
    SPEAKER.exec(`${name}:`)?.[1] === name && speakerCalled(world, name, roles) === who;
  return names.find(fits) ?? `^${who}`;
}

/** The names of a text that the world lacks, each with the id that it is given. */
export class NewNames {
  readonly characters = new Map<Id, string>();
  readonly endings = new Map<Id, string>();
  private readonly given = new Map<string, Id>();

  constructor(private readonly world: Vocabulary) {}

  private idFor(name: string, sort: "characters" | "endings", isTaken: (id: Id) => boolean): Id {
    const key = `${sort} ${folded(name).replace(ARTICLE, "")}`;
    const wanted = idFromLabel(name.replace(ARTICLE, ""), sort === "endings" ? "ending" : "someone");
    const id = this.given.get(key) ?? freeId(wanted, (each) => isTaken(each) || this[sort].has(each));
    this.given.set(key, id);
    if (!this[sort].has(id)) this[sort].set(id, name);
    return id;
  }

  speaker(name: string, roles?: Role[]): Id {
    const { objects, areas } = this.world;
    const isTaken = (id: Id): boolean => Object.hasOwn(objects, id) || Object.hasOwn(areas, id);
    return speakerCalled(this.world, name, roles) ?? this.idFor(name, "characters", isTaken);
  }

  ending(name: string): Id {
    const { endings } = this.world;
    return rowCalled(endings, name) ?? this.idFor(name, "endings", (id) => Object.hasOwn(endings, id));
  }
}

/** Labels that differ only in case, spaces or stops are one name. */
export const labelKey = (label: string): string => idFromLabel(label, "") || label.trim();
