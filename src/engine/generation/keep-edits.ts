/**
 * Brings the author's edits and the generator's new work together, by a three-way merge. Its base is the project with
 * what the author removed put back, so each removal is a deletion on our side, and wins.
 */
import { removeRows } from "../editing/references";
import { compileWorld } from "../logic/compile";
import { mergeSides } from "../merging/merge";
import { withSide } from "../merging/settle";
import { isEqual } from "../model/equal";
import { lookup, rows } from "../model/ids";
import type { Project } from "../model/project";
import { RecordStore } from "../model/records/store";
import { entityRef, type Ref, refAt, refsIn, rowAt, type RowChange, withRows } from "../model/tables";
import { reviewArc } from "../story/review";
import { withoutStrangersTranslations } from "../writing/strangers-translations";
import { statementsOn } from "./hand-edits";
import { isGeneratedRow, isPristine, readStatement, restamped } from "./statements";

/** The author's project as it would be had they removed nothing that `made` has. */
function withRemovedBack(ours: Project, made: Project): Project {
  const { rows: keys = [], facts = [] } = ours.removed ?? {};
  const refs = keys.flatMap((key) => refAt(key) ?? []).filter((ref) => !rowAt(ours, ref) && rowAt(made, ref));
  const unwanted = new Set(facts);
  const textsBackOn = (subject?: Ref): string[] => {
    const own = statementsOn(ours, subject).map(([text]) => text);
    return statementsOn(made, subject).flatMap(([text, each]) =>
      unwanted.has(each) && !own.includes(text) ? text : [],
    );
  };
  const subjects = new Set(facts.flatMap((statement) => readStatement(statement).names));
  const changes = [...subjects].flatMap((id): RowChange[] => {
    const ref = entityRef(ours, id);
    const row = lookup(ours.areas, id) ?? lookup(ours.objects, id);
    const back = textsBackOn(ref);
    return row && back.length > 0 ? [{ ...ref, row: { ...row, facts: [...(row.facts ?? []), ...back] } }] : [];
  });
  const flags = textsBackOn();
  const base = withRows(ours, [...changes, ...refs.map((ref) => ({ ...ref, row: rowAt(made, ref) }))]);
  return flags.length > 0 ? { ...base, flags: [...(ours.flags ?? []), ...flags] } : base;
}

/** A quest was proved with what has now been taken out again, and is offered only if it can still be finished. */
function withoutBrokenQuests(ours: Project, made: Project, merged: Project): Project {
  const world = compileWorld(merged);
  const broken = rows(merged.arcs).flatMap(([id, arc]): Ref[] => {
    const isNew = isPristine(arc) && lookup(made.arcs, id) !== lookup(ours.arcs, id);
    const isWhole = (): boolean => isEqual(arc.beats, made.arcs[id].beats) && reviewArc(world, id, arc).isPlayable;
    return isNew && !isWhole() ? [{ table: "arcs", id }] : [];
  });
  return removeRows(merged, broken).project;
}

function withoutRemoved(ours: Project, made: Project): Project {
  const base = withRemovedBack(ours, made);
  if (base === ours) return made;
  const { project, conflicts } = mergeSides({ base, ours, theirs: made });
  const store = RecordStore.of(project);
  for (const conflict of conflicts) store.commit(withSide(store, conflict, "ours"));
  const stamps = refsIn(store.project, ["areas", "objects"]).flatMap((ref): RowChange[] => {
    const before = rowAt(made, ref);
    const row = rowAt(store.project, ref);
    return isGeneratedRow(before) && isGeneratedRow(row) && !isEqual(before, row)
      ? [{ ...ref, row: restamped(before, row) }]
      : [];
  });
  return withoutBrokenQuests(ours, made, withRows(store.project, stamps));
}

/** `made` is what the generator has made of `ours`. */
export function withAuthorsEdits(ours: Project, made: Project): Project {
  // Where nothing of a map is left, this one is a fresh start.
  const hadMap = Object.values(ours.areas).some(({ tile }) => tile);
  const merged = hadMap ? withoutRemoved(ours, made) : { ...made, removed: undefined };
  if (!merged.languages) return merged;
  const remade = refsIn(merged, ["areas", "objects", "arcs"]).filter((ref) => {
    const row = rowAt(made, ref);
    return isGeneratedRow(row) && isPristine(row) && row !== rowAt(ours, ref);
  });
  return withoutStrangersTranslations(
    merged,
    remade.map(({ table, id }) => `${table}.${id}`),
  );
}
