/** What has to stay when a map is generated again: whatever is locked, or the author has edited or named, and all that it rests on. */
import { referencesOf } from "../editing/usages";
import type { Cause } from "../model/generation";
import { type Id, lookup, rows } from "../model/ids";
import type { Point, Project } from "../model/project";
import { refsIn, rowAt, TABLES } from "../model/tables";
import { contains } from "../space/geometry";
import { isAsGenerated } from "./hand-edits";
import { castIn } from "./proof";
import { isGeneratedRow, readStatement, thingsOf } from "./statements";

export interface Pinned {
  causes: Set<Id>;
  quests: Set<Id>;
}

/** Answers with the ids of the rows that have a key. */
export function indexed<T>(table: [Id, T][], keysOf: (row: T) => string[]): (key: string) => Id[] {
  const index = new Map<string, Id[]>();
  for (const [id, row] of table) for (const key of keysOf(row)) index.set(key, [...(index.get(key) ?? []), id]);
  return (key) => index.get(key) ?? [];
}

/** The things that a cause cannot do without. */
export const namesIn = ({ gives, because = [], cast = [], hint, area, explains }: Cause): Id[] => [
  ...[...gives, ...because, ...(explains ? [explains] : [])].flatMap((statement) => readStatement(statement).names),
  ...cast,
  ...(hint ? [hint.who] : []),
  area,
];

export function pinned(project: Project): Pinned {
  const causes = rows(project.causes);
  const areas = rows(project.areas);
  const kept: Pinned = { causes: new Set(), quests: new Set() };
  const giving = indexed(causes, ({ gives }) => gives);
  const making = indexed(causes, ({ gives }) => thingsOf(gives));
  const about = indexed(causes, ({ gives, explains }) =>
    explains ? [] : gives.map((statement) => readStatement(statement).names[0]),
  );
  const ofQuest = indexed(causes, ({ quest }) => (quest ? [quest] : []));
  const casting = indexed(rows(project.arcs), (arc) => (arc.quest ? castIn(arc) : []));
  const seen = new Set<Id>();
  const keep = (ids: Id[]): void => ids.forEach((id) => kept.causes.add(id));
  const areasAround = (position: Point | undefined): Id[] =>
    position ? areas.flatMap(([id, { outline }]) => (contains(outline, position) ? id : [])) : [];
  function keepThing(id: Id): void {
    if (seen.has(id)) return;
    seen.add(id);
    keep(making(id));
    const { position, generated } = lookup(project.objects, id) ?? {};
    // An area of the map is made again on the same spot, so what was put there by hand has no need to hold on to it.
    const around = areasAround(position).filter((area) => generated !== undefined || !project.areas[area].tile);
    [...around, lookup(project.areas, id)?.parent ?? ""].forEach(keepThing);
  }
  function keepQuest(id: Id): void {
    const arc = lookup(project.arcs, id);
    if (!arc || arc.template || kept.quests.has(id)) return;
    kept.quests.add(id);
    keep([...ofQuest(id), ...castIn(arc).flatMap(about)]);
    castIn(arc).forEach(keepThing);
  }
  if (causes.length === 0) return kept;
  for (const ref of refsIn(
    project,
    TABLES.filter((table) => table !== "causes"),
  )) {
    if (isAsGenerated(project, ref)) continue;
    const { table, id } = ref;
    if (table === "arcs") keepQuest(id);
    if ((table === "areas" || table === "objects") && !lookup(project.objects, id)?.player) keepThing(id);
    if (table !== "arcs" && isGeneratedRow(rowAt(project, ref))) {
      keep(about(id));
      casting(id).forEach(keepQuest);
    }
    for (const named of referencesOf(project, ref)) {
      if (named.table === "areas" || named.table === "objects") keepThing(named.id);
      if (named.table === "arcs") keepQuest(named.id);
    }
  }
  Object.keys(project.detail?.pins ?? {}).forEach(keepThing);
  for (const statement of project.removed?.facts ?? []) readStatement(statement).names.forEach(keepThing);
  keep(causes.filter(([, { area }]) => lookup(project.areas, area)?.tile?.locked).map(([id]) => id));
  for (const id of kept.causes) {
    const cause = project.causes[id];
    keep([...(cause.because ?? []), cause.explains ?? ""].flatMap(giving));
    namesIn(cause).forEach(keepThing);
    keepQuest(cause.quest ?? "");
  }
  return kept;
}
