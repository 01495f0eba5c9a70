/** What follows from any edit by hand, whichever part of the studio made it. */
import { withRemovalsNoted } from "../generation/hand-edits";
import { withoutBeatsOnBoard } from "../model/arrangements";
import type { Id } from "../model/ids";
import { isRecord } from "../model/migrate";
import type { Project } from "../model/project";
import { rowCalled, sortOf, stepsOf } from "../model/records/keys";
import type { Diff, Key, ProjectRecord } from "../model/records/record";
import { withoutStrangersTranslations } from "../writing/strangers-translations";
import { withTranslatedVisits } from "./rewrite-translations";

/** How the ids of a record's texts begin, where its own id may have been another's. */
function textIdsOf(key: Key, record: ProjectRecord | undefined): string[] {
  const steps = stepsOf(key);
  if (steps.length === 2) return [steps.join(".")];
  return sortOf(key) === "cards" && isRecord(record?.value) && record.value.origin
    ? [`arcs.${steps[1]}.${steps[3]}`]
    : [];
}

function withBoardsFollowing(before: Project, after: Project, diff: Diff): Project {
  if (!after.boards) return after;
  const gone = new Map<Id, Set<Id>>();
  for (const [key, change] of diff) {
    const [part, arc, , beat] = change.after ? [] : stepsOf(key);
    if (part === "arcs" && ["arcs", "beats"].includes(sortOf(key)))
      gone.set(arc, (gone.get(arc) ?? new Set()).add(beat));
  }
  return [...gone].reduce((project, [arc, beats]) => withoutBeatsOnBoard(before, project, arc, beats), after);
}

/** `diff` has made `after` of `before`. */
export function withConsequences(before: Project, after: Project, diff: Diff): Project {
  const noted = withRemovalsNoted(
    before,
    withBoardsFollowing(before, after, diff),
    [...diff.keys()].flatMap((key) => rowCalled(key) ?? []),
  );
  const newcomers = [...diff].flatMap(([key, change]) => (change.before ? [] : textIdsOf(key, change.after)));
  return withoutStrangersTranslations(withTranslatedVisits(before, noted), newcomers, before);
}
