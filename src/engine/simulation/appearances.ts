/** What facts do to the look of their subjects. */
import { holds } from "../logic/evaluate";
import type { State } from "../logic/state";
import type { World } from "../logic/world";
import { GESTURES, type Gesture } from "../model/project";

export interface Appearance {
  posture?: Gesture;
  hidden?: true;
  lit?: true;
  masked?: true;
}

/** By entity. Those who look as usual are left out. */
export function appearancesIn({ predicates }: World, state: State): Map<number, Appearance> {
  const appearances = new Map<number, Appearance>();
  for (const predicate of predicates) {
    const {
      definition,
      domains,
      fact: { shows },
    } = predicate;
    if (!shows || domains.length === 0) continue;
    const subjects = definition
      ? domains[0].members.filter((entity) => domains.length === 1 && holds(definition, [entity], state))
      : [...state.rows(predicate)].map(([subject]) => subject);
    for (const subject of subjects) {
      const appearance = appearances.get(subject) ?? {};
      appearances.set(subject, appearance);
      if (shows === "hidden" || shows === "lit" || shows === "masked") appearance[shows] = true;
      // Later gestures in the list are the more helpless, and win.
      else if (GESTURES.indexOf(shows) >= GESTURES.indexOf(appearance.posture ?? shows)) appearance.posture = shows;
    }
  }
  return appearances;
}
