/** A project as it is handed to a game or an export: with the arcs that are wanted, and their gaps filled. */
import type { Limits } from "../logic/grounding/budget";
import type { World } from "../logic/world";
import { playedArcs, storiesOf } from "../model/arcs";
import { type Id, lookup } from "../model/ids";
import { InputError } from "../model/problem";
import type { Arc, Project } from "../model/project";
import { withRows } from "../model/tables";
import { canBePlayed } from "./analysis";
import { type Completion, completeArc } from "./complete";

/** Throws an InputError that lists the arcs. */
export function storyCalled(project: Project, id: Id): Arc {
  const arc = lookup(project.arcs, id);
  if (arc && !arc.template) return arc;
  throw new InputError(
    `There is no arc called "${id}". There are: ${storiesOf(project)
      .map(([other]) => other)
      .join(", ")}.`,
  );
}

/** That arc alone begins, and at once. The others stay only as its repairs. */
export function withOnly(project: Project, id: Id | undefined): Project {
  if (id === undefined) return project;
  const chosen = { ...project, arcs: { [id]: { ...storyCalled(project, id), trigger: "", repeats: undefined } } };
  const others = storiesOf(project).filter(([other]) => other !== id);
  const idle = withRows(
    chosen,
    others.map(([other, arc]) => ({ table: "arcs", id: other, row: { ...arc, trigger: undefined } })),
  );
  return { ...project, arcs: Object.fromEntries(playedArcs(idle)) };
}

export type Unfinished = Exclude<Completion, { status: "complete" }> & { id: Id };

/** An arc that cannot be completed stays as it is, and is listed. */
export function withGapsFilled(
  project: Project,
  world: World,
  arcs: [Id, Arc][],
  limitsFor: (id: Id) => Limits = () => ({}),
): { project: Project; completed: Id[]; unfinished: Unfinished[] } {
  const answers = arcs
    .filter(([id, arc]) => arc.beats.length > 0 && !canBePlayed(world, id, arc))
    .map(([id, arc]) => ({ id, ...completeArc(world, id, arc, limitsFor(id)) }));
  const completed = answers.filter((answer) => answer.status === "complete");
  return {
    project: withRows(
      project,
      completed.map(({ id, arc }) => ({ table: "arcs", id, row: arc })),
    ),
    completed: completed.map(({ id }) => id),
    unfinished: answers.filter((answer) => answer.status !== "complete"),
  };
}

export const reasonOf = (answer: Exclude<Completion, { status: "complete" }>): string =>
  answer.status === "invalid" ? answer.problems[0].message : answer.reason;
