/** Takes back what was generated, to generate it again. What is locked or was edited by hand stays, with all that it rests on. */
import { removeRows } from "../editing/references";
import { referencesOf } from "../editing/usages";
import type { Cause, Cell } from "../model/generation";
import { type Id, lookup, rows } from "../model/ids";
import { InputError } from "../model/problem";
import type { Arc, Area, Project, WorldObject } from "../model/project";
import { entityRef, type Ref, type RowChange, rowAt, withRows } from "../model/tables";
import { contains } from "../space/geometry";
import { tagOf } from "./cells";
import { Generator } from "./generator";
import { castIn } from "./proof";
import { digestOf, isPristine, readStatement, withoutSubject } from "./statements";

function indexed(causes: [Id, Cause][], keysOf: (cause: Cause) => string[]): (key: string) => Id[] {
  const index = new Map<string, Id[]>();
  for (const [id, cause] of causes) for (const key of keysOf(cause)) index.set(key, [...(index.get(key) ?? []), id]);
  return (key) => index.get(key) ?? [];
}

const thingsOf = (statements: string[]): Id[] =>
  statements.map(readStatement).flatMap(({ names, fact }) => (fact ? [] : names));

/** The things that a cause cannot do without. */
const namesIn = ({ gives, because = [], cast = [], hint, area, explains }: Cause): Id[] => [
  ...[...gives, ...because, ...(explains ? [explains] : [])].flatMap((statement) => readStatement(statement).names),
  ...cast,
  ...(hint ? [hint.who] : []),
  area,
];

/** The causes and quests that have to stay. */
function pinned(project: Project, causes: [Id, Cause][]): { causes: Set<Id>; quests: Set<Id> } {
  const kept = { causes: new Set<Id>(), quests: new Set<Id>() };
  const giving = indexed(causes, ({ gives }) => gives);
  const making = indexed(causes, ({ gives }) => thingsOf(gives));
  const about = indexed(causes, ({ gives, explains }) =>
    explains ? [] : gives.map((statement) => readStatement(statement).names[0]),
  );
  const ofQuest = indexed(causes, ({ quest }) => (quest ? [quest] : []));
  const seen = new Set<Id>();
  const keep = (ids: Id[]): void => ids.forEach((id) => kept.causes.add(id));
  function keepThing(id: Id): void {
    if (seen.has(id)) return;
    seen.add(id);
    keep(making(id));
    const { position } = lookup(project.objects, id) ?? {};
    const around = position
      ? rows(project.areas)
          .filter(([, { outline }]) => contains(outline, position))
          .map(([area]) => area)
      : [];
    [...around, lookup(project.areas, id)?.parent ?? ""].forEach(keepThing);
  }
  function keepQuest(id: Id): void {
    const arc = lookup(project.arcs, id);
    if (!arc || kept.quests.has(id)) return;
    kept.quests.add(id);
    keep([...ofQuest(id), ...castIn(arc).flatMap(about)]);
    castIn(arc).forEach(keepThing);
  }
  for (const table of ["areas", "objects", "arcs"] as const)
    for (const [id, row] of rows<Area | WorldObject | Arc>(project[table])) {
      if (isPristine(row) || "template" in row) continue;
      if (table === "arcs") keepQuest(id);
      else if (row.generated !== undefined) {
        keepThing(id);
        keep(about(id));
      }
      for (const ref of referencesOf(project, { table, id }))
        if (ref.table === "areas" || ref.table === "objects") keepThing(ref.id);
    }
  keep(causes.filter(([, { area }]) => lookup(project.areas, area)?.tile?.locked).map(([id]) => id));
  for (const id of kept.causes) {
    const cause = project.causes[id];
    keep([...(cause.because ?? []), cause.explains ?? ""].flatMap(giving));
    namesIn(cause).forEach(keepThing);
    keepQuest(cause.quest ?? "");
  }
  return kept;
}

/** Takes back some causes, with all that they gave and whatever rested on that. */
function retract(project: Project, isDoomed: (cause: Cause) => boolean): Project {
  const causes = rows(project.causes);
  const kept = pinned(project, causes);
  const resting = indexed(causes, (cause) => [
    ...(cause.because ?? []),
    cause.explains ?? "",
    ...namesIn(cause),
    `quest ${cause.quest}`,
  ]);
  const quests = rows(project.arcs).flatMap(([id, arc]) =>
    arc.quest && !kept.quests.has(id) ? [[id, castIn(arc)] as const] : [],
  );
  const gone = new Set(causes.filter(([id, cause]) => isDoomed(cause) && !kept.causes.has(id)).map(([id]) => id));
  const ended = new Set<Id>();
  const doom = (key: string): void => resting(key).forEach((id) => kept.causes.has(id) || gone.add(id));
  for (const id of gone) {
    const { gives, quest, explains } = project.causes[id];
    [...gives, ...thingsOf(gives)].forEach(doom);
    const subjects = explains ? [] : gives.map((statement) => readStatement(statement).names[0]);
    for (const [other, cast] of quests)
      if (!ended.has(other) && (other === quest || cast.some((name) => subjects.includes(name)))) {
        ended.add(other);
        doom(`quest ${other}`);
      }
  }
  const given = [...gone].flatMap((id) => (project.causes[id].explains ? [] : project.causes[id].gives));
  let { flags } = project;
  const changes = new Map<Id, RowChange<"areas" | "objects">>();
  for (const { fact } of given.map(readStatement)) {
    if (fact?.args.length === 0) flags = flags?.filter((text) => text !== withoutSubject(fact));
    // A symmetric fact is spelt in one order, whichever of the two it is written on.
    for (const args of !fact
      ? []
      : lookup(project.facts, fact.fact)?.symmetric
        ? [fact.args, fact.args.toReversed()]
        : [fact.args]) {
      const table = lookup(project.areas, args[0] ?? "") ? "areas" : "objects";
      const row = changes.get(args[0])?.row ?? rowAt(project, { table, id: args[0] ?? "" });
      const facts = fact && row?.facts?.filter((text) => text !== withoutSubject({ ...fact, args }));
      if (row) changes.set(args[0], { table, id: args[0], row: { ...row, facts: facts?.length ? facts : undefined } });
    }
  }
  const doomed: Ref[] = [
    ...thingsOf(given).map((id) => entityRef(project, id)),
    ...[...ended].map((id): Ref => ({ table: "arcs", id })),
    ...[...gone].map((id): Ref => ({ table: "causes", id })),
  ];
  const next = removeRows(withRows({ ...project, flags }, [...changes.values()]), doomed).project;
  const restamped = (["areas", "objects", "arcs"] as const).flatMap((table) =>
    rows<Area | WorldObject | Arc>(next[table]).flatMap(([id, row]): RowChange[] =>
      row !== project[table][id] && isPristine(project[table][id])
        ? [{ table, id, row: { ...row, generated: digestOf(row) } }]
        : [],
    ),
  );
  return withRows(next, restamped);
}

/** The areas that are left and are not locked become undefined again. */
function unentered(project: Project, isChosen: (id: Id) => boolean, rolls: number): Project {
  const changes = rows(project.areas).flatMap(([id, area]): RowChange[] =>
    area.tile && !area.tile.locked && isChosen(id)
      ? [
          {
            table: "areas",
            id,
            row: { ...area, tile: { at: area.tile.at, roll: (area.tile.roll ?? 0) + rolls || undefined } },
          },
        ]
      : [],
  );
  return withRows(project, changes);
}

export function routeOf({ areas }: Pick<Project, "areas">): Cell[] {
  const tiles = Object.values(areas).flatMap(({ tile }) =>
    tile?.entered ? { at: tile.at, entered: tile.entered } : [],
  );
  return tiles.sort((a, b) => a.entered - b.entered).map(({ at }) => at);
}

/** Without all that was generated, but for what has to stay. */
export const cleared = (project: Project): Project =>
  unentered(
    retract(project, () => true),
    () => true,
    0,
  );

/** The same route through a world made afresh, as after a change of the seed or the rules. */
export function regenerated(project: Project, onArea?: (entered: number) => unknown): Project {
  const route = routeOf(project);
  const generator = new Generator(cleared(project));
  for (const [i, at] of route.entries()) {
    generator.enter(at, Infinity, i + 1);
    onArea?.(i + 1);
  }
  return generator.finish();
}

export function rerolled(project: Project, id: Id): Project {
  const { tile } = project.areas[id];
  if (!tile || tile.locked) throw new InputError("It is locked, or is no area of the generated map.", `areas.${id}`);
  const generator = new Generator(
    unentered(
      retract(project, ({ area }) => area === id),
      (other) => other === id,
      1,
    ),
  );
  const { ledger, terrain } = generator;
  if (!ledger.regions.has(tagOf(tile.at))) {
    const roll = (tile.roll ?? 0) + 1;
    const [from] = ledger.around(tile.at, 1);
    const kind = terrain.biomeFor(tile.at, from, undefined, `roll ${roll}`);
    if (kind instanceof InputError) throw kind;
    terrain.addStub(tile.at, kind, from, roll);
  }
  if (tile.entered) generator.enter(tile.at, Infinity, tile.entered);
  return generator.finish();
}
