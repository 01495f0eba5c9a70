import { type ReactNode, useState } from "react";
import { type Id, lookup, rows } from "../../engine/model/ids";
import type { Project, WorldObject } from "../../engine/model/project";
import { changedIds, labelOf } from "../../engine/model/tables";
import { placeAt, type Space } from "../../engine/space/space";
import { following, settingOf, spaceOf, useProject } from "../document/derived";
import { useDocument } from "../document/document";
import { type Entry, RowList } from "../forms/row-list";
import { matches, SearchField } from "../ui/search-field";

type Listed = Exclude<Entry, string>;

const areasIn = following(["areas", "passages"], () => new WeakMap<WorldObject, number | undefined>());

/** It is looked for once, for as long as the object and the areas stay the same. */
function areaOf(project: Project, object: WorldObject): number | undefined {
  const known = areasIn(project);
  if (!known.has(object)) known.set(object, object.position && placeAt(spaceOf(project), object.position));
  return known.get(object);
}

/** Each area with its passages and objects, and then the areas inside it. */
function entriesOf(project: Project): Entry[] {
  const { space, entities } = settingOf(project);
  const { places, doorways } = space;
  const contents = places.map(({ id, depth }): Listed[] => [{ table: "areas", id, depth }]);
  const elsewhere = rows(project.passages).flatMap(([id, { between }]): Listed[] =>
    between.every((end) => lookup(project.areas, end)) ? [] : [{ table: "passages", id }],
  );
  for (const { id, sides } of doorways)
    contents[sides[0]].push({ table: "passages", id, depth: places[sides[0]].depth + 1 });
  const doors = new Set(doorways.map(({ door }) => door));
  for (const { id, object } of entities) {
    if (!object || doors.has(id)) continue;
    const area = areaOf(project, object);
    if (area === undefined) elsewhere.push({ table: "objects", id, depth: 0 });
    else contents[area].push({ table: "objects", id, depth: places[area].depth + 1 });
  }
  const order = new Set<number>();
  function visit(area: number): void {
    if (order.has(area)) return;
    order.add(area);
    if (!places[area].isLeaf) places.forEach((place, inner) => place.area.parent === places[area].id && visit(inner));
  }
  [...places.keys()].sort((a, b) => places[a].depth - places[b].depth).forEach(visit);
  return new Array<Entry>().concat(
    ...[...order].map((area) => contents[area]),
    elsewhere.length > 0 ? "In no area" : [],
    elsewhere,
  );
}

let last: { project: Project; space: Space; entries: Entry[] } | undefined;

/** Most edits leave every object in the area that it was in, and so the list as it was. */
function listFor(project: Project): Entry[] {
  const space = spaceOf(project);
  const before = last;
  const stays = (id: Id): boolean => {
    const old = lookup(before?.project.objects, id);
    const row = lookup(project.objects, id);
    return old !== undefined && row !== undefined && areaOf(project, old) === areaOf(project, row);
  };
  const isSame = before?.space === space && changedIds(before.project.objects, project.objects).every(stays);
  last = { project, space, entries: isSame ? before.entries : entriesOf(project) };
  return last.entries;
}

function Found({ all, query }: { all: Entry[]; query: string }): ReactNode {
  const project = useProject();
  const entries = all.filter((entry) => typeof entry !== "string" && matches(labelOf(project, entry), query));
  return (
    <RowList entries={entries}>
      <p className="muted">Nothing matches “{query}”.</p>
    </RowList>
  );
}

export function Outliner(): ReactNode {
  const entries = useDocument(({ project }) => listFor(project));
  const [query, setQuery] = useState("");
  return (
    <section className="pane" aria-label="In the scene">
      <div className="bar">
        <SearchField label="In the scene" value={query} onChange={setQuery} />
      </div>
      {query ? (
        <Found all={entries} query={query} />
      ) : (
        <RowList entries={entries}>
          <p className="muted">Rooms and objects will be listed here.</p>
        </RowList>
      )}
    </section>
  );
}
