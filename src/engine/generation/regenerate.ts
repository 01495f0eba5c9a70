/** Takes back what was generated, to generate it again. What is locked or was edited by hand stays, with all that it rests on. */
import { removeRows } from "../editing/references";
import type { Cause, Cell } from "../model/generation";
import { type Id, lookup, rows } from "../model/ids";
import { InputError } from "../model/problem";
import type { Project } from "../model/project";
import { entityRef, type Ref, refsIn, rowAt, type RowChange, withRows } from "../model/tables";
import { tagOf } from "./cells";
import { Generator } from "./generator";
import { withRemovalsFound } from "./hand-edits";
import { withAuthorsEdits } from "./keep-edits";
import { indexed, namesIn, pinned } from "./pinned";
import { castIn } from "./proof";
import { isGeneratedRow, isPristine, readStatement, restamped, thingsOf, withoutSubject } from "./statements";

/** Takes back some causes, with all that they gave and whatever rested on that. */
function retract(project: Project, isDoomed: (cause: Cause) => boolean, kept = pinned(project)): Project {
  const causes = rows(project.causes);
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
  // A quest that has lost someone whom the author deleted is no thread any more.
  const ended = new Set(
    rows(project.arcs).flatMap(([id, arc]) => (isPristine(arc) && !arc.quest && !kept.quests.has(id) ? id : [])),
  );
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
      if (row)
        changes.set(args[0], {
          table,
          id: args[0],
          row: restamped(row, { ...row, facts: facts?.length ? facts : undefined }),
        });
    }
  }
  const doomed: Ref[] = [
    ...thingsOf(given).map((id) => entityRef(project, id)),
    ...[...ended].map((id): Ref => ({ table: "arcs", id })),
    ...[...gone].map((id): Ref => ({ table: "causes", id })),
  ];
  return removeRows(withRows({ ...project, flags }, [...changes.values()]), doomed).project;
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
const emptied = (project: Project): Project =>
  unentered(
    retract(project, () => true),
    () => true,
    0,
  );

/** The same, as a fresh start: what the author had removed may come again. */
export const cleared = (project: Project): Project => ({ ...emptied(project), removed: undefined });

/** With no map at all, not even what was edited, for trying out the rules. It is never to be saved. */
export function withoutMap(project: Project): Project {
  const bare = retract(project, () => true, { causes: new Set(), quests: new Set() });
  const left = refsIn(bare, ["areas", "objects", "arcs"]).filter((ref) => isGeneratedRow(rowAt(bare, ref)));
  return { ...removeRows(bare, left).project, removed: undefined };
}

/** The same route through a world made afresh, as after a change of the seed or the rules. */
export function regenerated(start: Project, onArea?: (entered: number) => unknown): Project {
  const project = withRemovalsFound(start);
  const route = routeOf(project);
  const generator = new Generator(emptied(project));
  for (const [i, at] of route.entries()) {
    generator.enter(at, Infinity, i + 1);
    onArea?.(i + 1);
  }
  return withAuthorsEdits(project, generator.finish());
}

export function rerolled(start: Project, id: Id): Project {
  const project = withRemovalsFound(start);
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
  return withAuthorsEdits(project, generator.finish());
}
