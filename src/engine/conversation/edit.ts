/**
 * An edit of an arc's text, as an edit of the project. The characters, variables and endings that the text names are made
 * with it. Those stay on trial for as long as nobody else touches them: each edit makes them afresh from the text, so
 * one that was only half typed goes again.
 */
import { withTranslations } from "../editing/rewrite-translations";
import { usagesOf } from "../editing/usages";
import { isEqual } from "../model/equal";
import { type Id, lookup, rows } from "../model/ids";
import type { IdSource } from "../model/new-ids";
import type { Project } from "../model/project";
import { keyOf, rowAt, type RowChange, withRow, withRows } from "../model/tables";
import { type ArcText, type Edited, readText } from "./arc-text";
import { changesForRenames } from "./renamed-labels";
import { type TextChange, withChanges } from "./changes";
import { withNewNames } from "./new-names";
import { variablesSetBy } from "./variables";

export interface TypedArc extends ArcText {
  /** The rows that are on trial, as they were made. */
  made: RowChange[];
}

const withoutRows = (project: Project, made: RowChange[]): Project =>
  withRows(
    project,
    made.map(({ table, id }) => ({ table, id })),
  );

/** An effect that was there already makes nothing, unless that is how its variable came to be. */
function newVariables(world: Project, before: TypedArc, { parts }: Edited, onTrial: RowChange[]): RowChange[] {
  const effects = parts.flatMap(({ statement }) => statement.effects ?? []);
  const known = new Set(before.parts.flatMap(({ statement }) => statement.effects ?? []));
  const typed = variablesSetBy(
    world,
    effects.filter((effect) => !known.has(effect)),
  );
  const isWanted = (id: Id): boolean =>
    lookup(typed, id) !== undefined || onTrial.some((ref) => keyOf(ref) === `facts.${id}`);
  return Object.entries(variablesSetBy(world, effects)).flatMap(([id, row]): RowChange[] =>
    isWanted(id) ? [{ table: "facts", id, row }] : [],
  );
}

/** A choice's translations go by its beat, so they follow an option that is moved to another. */
function withChoicesFollowed(project: Project, arc: Id, { earlier }: Edited): Project {
  const moves = new Map<string, string>();
  for (const [{ origin: now }, { origin: was }] of project.languages ? earlier : [])
    if (now?.exit && was?.exit && (now.beat.id !== was.beat.id || now.exit.id !== was.exit.id))
      moves.set(`arcs.${arc}.${was.beat.id}.${was.exit.id}`, `arcs.${arc}.${now.beat.id}.${now.exit.id}`);
  const isTranslated = rows(project.languages ?? {}).some(([, { texts }]) =>
    [...moves.keys()].some((id) => lookup(texts, id)),
  );
  return isTranslated ? withTranslations(project, (id, translation) => [[moves.get(id) ?? id, translation]]) : project;
}

export interface TextEdit {
  project: Project;
  typed: TypedArc;
  /** What was retyped along with a label. */
  changes: TextChange[];
}

/** A quest template names stand-ins, which only `staged` has. */
export function withText(
  project: Project,
  id: Id,
  before: TypedArc,
  text: string,
  newId: IdSource,
  staged = project,
): TextEdit {
  const onTrial = before.made.filter((made) => isEqual(rowAt(project, made), made.row));
  const world = withoutRows(staged, onTrial);
  const first = readText(world, { ...before, arc: project.arcs[id] }, text, newId);
  const changes = changesForRenames(first);
  const edited = changes.length > 0 ? readText(world, first, withChanges(text, changes), newId) : first;
  const named = withNewNames(withRow(project, "arcs", id, edited.arc), edited.names);
  const variables = newVariables(world, before, edited, onTrial);
  const made = [...named.made, ...variables];
  const whole = withChoicesFollowed(withRows(named.project, variables), id, first);
  const wanted = new Set(made.map(keyOf));
  const dropped = onTrial.filter((ref) => !wanted.has(keyOf(ref)));
  const unused = dropped.filter((ref) => usagesOf(whole, [ref]).length === 0);
  const { names, earlier, ...shown } = edited;
  const kept = dropped.filter((ref) => !unused.includes(ref));
  return { project: withoutRows(whole, unused), typed: { ...shown, made: [...made, ...kept] }, changes };
}
