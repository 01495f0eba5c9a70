/** Which parts of a project are records, and how their keys are spelt. */
import { type Ref, TABLES } from "../tables";
import type { Key } from "./record";

/** A list or a table whose members are records. */
export interface Collection {
  /** The field that holds it. */
  name: string;
  isList?: boolean;
  /** Those within each of its members. */
  inner: Collection[];
}

const list = (name: string, ...inner: Collection[]): Collection => ({ name, isList: true, inner });
const table = (name: string, ...inner: Collection[]): Collection => ({ name, inner });

const NESTING = [
  table("arcs", list("beats", list("cards", list("lines")), list("exits")), list("responses")),
  table("events", list("lines")),
  table("languages", table("texts")),
  table("grammar", list("rules")),
  table("conflicts"),
  table("boards", table("places"), table("notes"), table("frames")),
];

/** The project's own tables, by their fields. */
export const TOP_TABLES: ReadonlyMap<string, Collection> = new Map(
  [...TABLES.map((name) => table(name)), ...NESTING].map((each) => [each.name, each]),
);

const withInner = (collection: Collection): Collection[] => [collection, ...collection.inner.flatMap(withInner)];

/** The fields of a record that hold other records, by the record's sort. */
export const INNER_NAMES: ReadonlyMap<string, string[]> = new Map(
  NESTING.flatMap(withInner).map(({ name, inner }) => [name, inner.map((each) => each.name)]),
);

/** A symbol's name, or a text's id, may be any text. */
export const escaped = (id: string): string =>
  /[%/]/.test(id) ? id.replaceAll("%", "%25").replaceAll("/", "%2F") : id;

const unescaped = (step: string): string => (step.includes("%") ? decodeURIComponent(step) : step);

/** Fields and ids in turn: `["arcs", "heist", "cards", "k3x9"]`. */
export const stepsOf = (key: Key): string[] => key.split("/").map(unescaped);

export const keyFrom = (...steps: string[]): Key => steps.map(escaped).join("/");

export const idOf = (key: Key): string => unescaped(key.slice(key.lastIndexOf("/") + 1));

/** The field of the project that a record belongs to. */
export const partOf = (key: Key): string => unescaped(key.split("/", 1)[0]);

/** The name of the collection that a record is in, such as `cards`. Empty for a field of the project. */
export const sortOf = (key: Key): string => key.split("/").at(-2) ?? "";

/** The record that holds a collection, if the project itself does not. */
export const ownerOf = (within: string): Key | undefined =>
  within.includes("/") ? within.slice(0, within.lastIndexOf("/")) : undefined;

/** A card goes by its arc and not by its beat, so that it can move from one beat to another. */
export function memberKey(within: string, id: string): Key {
  const scope = within.endsWith("/cards") ? `${within.split("/", 2).join("/")}/cards` : within;
  return `${scope}/${escaped(id)}`;
}

/** The row that a key names, if it names one. */
export function rowCalled(key: Key): Ref | undefined {
  const [name, id, inner] = stepsOf(key);
  const found = TABLES.find((each) => each === name);
  return found && id !== undefined && inner === undefined ? { table: found, id } : undefined;
}
