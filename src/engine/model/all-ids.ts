/**
 * Gives an id to each way, response and Say step that a file has left without one. It is the last part of the id under
 * which format 1 had its text translated, so every sheet that was ever handed out still finds its texts.
 */
import type { Id, Table } from "./ids";
import type { Arc, Behavior, Project } from "./project";
import { mapSayings } from "./trees";

/** Answers for each of `items` in turn. An id that is there already is kept by the first to have it. */
function namer(items: { id?: Id }[]): <T extends { id?: Id }>(item: T, usual: Id) => T {
  const given = new Set(items.map(({ id }) => id));
  const used = new Set<Id>();
  return (item, usual) => {
    let { id } = item;
    if (id === undefined || used.has(id)) {
      id = usual;
      for (let n = 2; used.has(id) || given.has(id); n++) id = `${usual}${"to" in item ? "." : "-"}${n}`;
    }
    used.add(id);
    return id === item.id ? item : { ...item, id };
  };
}

/** With the items of one of its lists named, if it has that list. */
function named<T extends { [Name in K]?: Item[] }, K extends string, Item extends { id?: Id; to?: Id }>(
  holder: T,
  field: K,
): T {
  const items = holder[field];
  const name = namer(items ?? []);
  return items ? { ...holder, [field]: items.map((item, i) => name(item, item.id ?? item.to ?? `${i + 1}`)) } : holder;
}

function withSayIds<T extends { tree?: Behavior }>(action: T): T {
  if (!action.tree) return action;
  const steps: { id: Id }[] = [];
  mapSayings(action.tree, (step) => (steps.push(step), step));
  const name = namer(steps);
  let count = 0;
  return { ...action, tree: mapSayings(action.tree, (step) => name(step, `${++count}`)) };
}

const withArcIds = (arc: Arc): Arc => ({
  ...named(arc, "responses"),
  beats: arc.beats.map((beat) => ({ ...named(beat, "exits"), cards: beat.cards.map((card) => named(card, "lines")) })),
});

const mapRows = <T>(table: Table<T>, edit: (row: T) => T): Table<T> =>
  Object.fromEntries(Object.entries(table).map(([id, row]) => [id, edit(row)]));

/** The second of two that have one id in one list gets another. */
export const withAllIds = (project: Project): Project => ({
  ...project,
  affordances: mapRows(project.affordances, withSayIds),
  events: mapRows(project.events, (event) => withSayIds(named(event, "lines"))),
  arcs: mapRows(project.arcs, withArcIds),
});
