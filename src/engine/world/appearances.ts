/** What facts do to the look of their subjects. */
import { holds } from "../logic/evaluate";
import type { GroundAtom } from "../logic/grounding/task";
import type { State } from "../logic/state";
import type { World } from "../logic/world";
import { shareOf } from "../model/gauges";
import { type Gesture, GESTURES } from "../model/look";
import type { Marking } from "../model/project";
import { isShown } from "./existence";
import type { RunningWorld } from "./running-world";

export interface Appearance {
  posture?: Gesture;
  hidden?: true;
  lit?: true;
  masked?: true;
  /** How full a number is, from 0 to 1. */
  gauge?: number;
  /** For an area: what is drawn on the way from it to others. */
  markings?: { marking: Marking; to: number }[];
}

/** By entity. Those who look as usual are left out. */
export function appearancesIn(
  { predicates, entities }: World,
  state: State,
  exists: (atom: GroundAtom) => boolean = () => true,
): Map<number, Appearance> {
  const appearances = new Map<number, Appearance>();
  function appearanceOf(subject: number): Appearance {
    const appearance = appearances.get(subject) ?? {};
    appearances.set(subject, appearance);
    return appearance;
  }
  for (const predicate of predicates) {
    const { definition, domains, fact, range } = predicate;
    const { shows } = fact;
    const hasGauge = shows === "gauge" && range?.type === "number" && domains.length === 1;
    for (const subject of hasGauge ? domains[0].members.filter((entity) => exists({ predicate, args: [entity] })) : [])
      appearanceOf(subject).gauge = shareOf(range, Number(state.read(predicate, [subject])));
    if (!shows || shows === "gauge" || range || domains.length === 0) continue;
    const rows = definition
      ? domains[0].members
          .map((entity) => [entity])
          .filter((args) => domains.length === 1 && holds(definition, [...args], state))
      : [...state.rows(predicate)];
    for (const [subject, to] of rows.filter((args) => exists({ predicate, args }))) {
      const appearance = appearanceOf(subject);
      if (shows === "hidden" || shows === "lit" || shows === "masked") appearance[shows] = true;
      else if (shows === "path" || shows === "barrier") {
        if (entities[subject].area && entities[to]?.area) (appearance.markings ??= []).push({ marking: shows, to });
      }
      // Later gestures in the list are the more helpless, and win.
      else if (GESTURES.indexOf(shows) >= GESTURES.indexOf(appearance.posture ?? shows)) appearance.posture = shows;
    }
  }
  return appearances;
}

/** The facts as the picture has them. */
interface Shown {
  /** What it was worked out from. */
  key: string;
  appearances: Map<number, Appearance>;
  open: boolean[];
}

const lastShown = new WeakMap<RunningWorld, Shown>();

/** With what running events have been seen to change, so that a button lights as it is pressed. */
export function shownIn(running: RunningWorld): Shown {
  const { world, state, existence, bodies, executor } = running;
  const changes = [...executor.planned.values()].flatMap(({ showing }) => showing?.changes ?? []);
  const isRising = world.predicates.some(({ fact }) => fact.shows && fact.counter?.perHour);
  const key = `${state.version} ${executor.version} ${changes.length} ${isRising && running.time}`;
  const known = lastShown.get(running);
  if (known?.key === key) return known;
  const facts = changes.length > 0 ? changes.reduce((so, change) => so.apply(change), state.copy()) : state;
  const appearances = appearancesIn(world, facts, (atom) =>
    isShown(existence, atom, bodies.areaOf(atom.args[0]) < 0 ? Infinity : running.levelAt(atom.args[0])),
  );
  const shown = { key, appearances, open: running.openDoorways(facts) };
  lastShown.set(running, shown);
  return shown;
}
