import { type ReactNode, useMemo, useState } from "react";
import { type Id, lookup, rows } from "../../engine/model/ids";
import type { Project, WorldObject } from "../../engine/model/project";
import { labelOf } from "../../engine/model/tables";
import { placeAt, type Space } from "../../engine/space/space";
import { type Entry, RowList } from "../forms/row-list";
import { settingOf, useProject } from "../store/derived";
import { matches, SearchField } from "../ui/search-field";

type Listed = Exclude<Entry, string>;

const homes = new WeakMap<Space, WeakMap<WorldObject, number | undefined>>();

/** Each area with its passages and objects, and then the areas inside it. */
function entriesOf(project: Project): Entry[] {
  const { space, entities } = settingOf(project);
  const known = homes.get(space) ?? new WeakMap<WorldObject, number | undefined>();
  homes.set(space, known);
  const contents = space.places.map((): Listed[] => []);
  const elsewhere: Listed[] = [];
  for (const { id, sides } of space.doorways)
    contents[sides[0]].push({ table: "passages", id, depth: space.places[sides[0]].depth + 1 });
  const doors = new Set(space.doorways.map(({ door }) => door));
  for (const { id, object } of entities) {
    if (!object || doors.has(id)) continue;
    if (!known.has(object)) known.set(object, object.position && placeAt(space, object.position));
    const area = known.get(object);
    if (area === undefined) elsewhere.push({ table: "objects", id });
    else contents[area].push({ table: "objects", id, depth: space.places[area].depth + 1 });
  }
  const listed = new Set<Id>();
  const under = (isNext: (parent: Id | undefined) => boolean): Entry[] =>
    space.places.flatMap(({ id, area, depth }, index) =>
      !listed.has(id) && isNext(area.parent) && listed.add(id)
        ? [{ table: "areas" as const, id, depth }, ...contents[index], ...under((parent) => parent === id)]
        : [],
    );
  const loose = rows(project.passages).flatMap(([id, { between }]): Listed[] =>
    between.every((end) => lookup(project.areas, end)) ? [] : [{ table: "passages", id }],
  );
  const placed = [...under((parent) => !lookup(project.areas, parent ?? "")), ...under(() => true)];
  return elsewhere.length + loose.length > 0 ? placed.concat("In no area", elsewhere, loose) : placed;
}

export function Outliner(): ReactNode {
  const project = useProject();
  const [query, setQuery] = useState("");
  const entries = useMemo(() => {
    const all = entriesOf(project);
    return query ? all.filter((entry) => typeof entry !== "string" && matches(labelOf(project, entry), query)) : all;
  }, [project, query]);
  return (
    <section className="pane" aria-label="In the scene">
      <div className="bar">
        <SearchField label="In the scene" value={query} onChange={setQuery} />
      </div>
      <RowList entries={entries}>
        <p className="muted">{query ? `Nothing matches “${query}”.` : "Rooms and objects will be listed here."}</p>
      </RowList>
    </section>
  );
}
