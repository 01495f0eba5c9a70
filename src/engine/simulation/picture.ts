/** One copy of the world as it looks now. Each thing is shown as the story has it, or else as daily life does. */
import { bodyIn } from "../life/bodies";
import { cellIn } from "../life/layout";
import type { Home } from "../life/person";
import { topLevel } from "../lod/observability";
import { shareOf } from "../model/facts";
import { type Appearance, appearancesIn } from "./appearances";
import type { Simulation } from "./simulation";
import { type Picture, storyPicture } from "./story-picture";

function appearancesAt({ world, strata }: Simulation, home: Home): Map<number, Appearance> {
  const appearances = appearancesIn(world, home.facts, (atom) => strata.ofAtom(atom) <= home.levelAt(atom.args[0]));
  for (const column of home.layout.columns.values()) {
    const { fact, domains, range } = column.predicate;
    for (const entity of fact.shows === "gauge" && domains.length === 1 ? domains[0].members : []) {
      const appearance = appearances.get(entity);
      if (appearance) appearance.gauge = shareOf(range, home.amountAt(column, cellIn(column, [entity])));
    }
  }
  return appearances;
}

export function pictureOf(simulation: Simulation, copy: number): Picture {
  const { world, life, loans, bodies, stagedLooks, blocking, tasks, focus } = simulation;
  const told = storyPicture(simulation);
  const home = life?.homes[copy];
  if (!home) return told;
  const acted = new Set([...tasks.running.values()].flatMap((task) => tasks.performersOf(task)));
  const doors = new Set(world.space.doorways.map(({ door }) => door));
  const isTold = world.entities.map(({ id, index, character, area }) => {
    if (area || doors.has(id)) return true;
    return (
      copy === 0 &&
      (character && !home.personOf(index) ? home.commons.ranks[index] < 0 : acted.has(index) || loans?.lent.has(index))
    );
  });
  const fine = Math.max(2, topLevel(focus.settings) - 1);
  const appearances = appearancesAt(simulation, home);
  for (const [entity, look] of copy === 0 ? told.appearances : [])
    if (isTold[entity]) appearances.set(entity, { ...look, gauge: appearances.get(entity)?.gauge });
  return {
    bodies: bodies.map((body, entity) => (isTold[entity] ? body : bodyIn(home, entity, fine + 1, blocking.navigator))),
    appearances,
    looks: new Map([...(copy === 0 ? stagedLooks : []), ...(home.looks ?? [])]),
    exists: (entity, level) => (isTold[entity] ? told.exists(entity, level) : home.exists(entity)),
    shapedFrom: (entity) => (home.personOf(entity) && !isTold[entity] ? fine : 2),
  };
}
