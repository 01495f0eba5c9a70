/** What follows from any edit by hand, whichever part of the studio made it. */
import { withRemovalsNoted } from "../generation/hand-edits";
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

/** `diff` has made `after` of `before`. */
export function withConsequences(before: Project, after: Project, diff: Diff): Project {
  const noted = withRemovalsNoted(
    before,
    after,
    [...diff.keys()].flatMap((key) => rowCalled(key) ?? []),
  );
  const newcomers = [...diff].flatMap(([key, change]) => (change.before ? [] : textIdsOf(key, change.after)));
  return withoutStrangersTranslations(withTranslatedVisits(before, noted), newcomers, before);
}
