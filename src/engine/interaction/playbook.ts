/** All of a project that play and its analysis read, compiled. */
import type { World } from "../logic/world";
import { playedArcs, triggeredArcs } from "../model/arcs";
import { type Id, type Table } from "../model/ids";
import { covers, type Ending, type PlaySettings, type Response, USUAL_PLAY } from "../model/play";
import type { Project } from "../model/project";
import { type Flow, flowOf } from "../story/flow";
import type { Deed } from "../story/interactions";
import { Repairer } from "./repairer";

export interface Playbook {
  name: string;
  world: World;
  /** The arcs that begin by themselves, highest first. */
  triggered: Flow[];
  /** Those, and the arcs that repair them. */
  flows: Map<Id, Flow>;
  endings: Table<Ending>;
  settings: PlaySettings;
  repairer: Repairer;
}

export const priorityOf = ({ arc }: Flow): number => arc.priority ?? 0;

export function playbookOf(project: Project, world: World): Playbook {
  const triggered = triggeredArcs(project)
    .map(([id, arc]) => flowOf(world, id, arc))
    .sort((a, b) => priorityOf(b) - priorityOf(a));
  const flows = new Map(playedArcs(project).map(([id, arc]) => [id, flowOf(world, id, arc)]));
  const { name, endings, play } = project;
  return {
    name,
    world,
    triggered,
    flows,
    endings,
    settings: { ...USUAL_PLAY, ...play },
    repairer: new Repairer(world),
  };
}

/** Who fills each role, by id. */
export const castOf = ({ entities }: World, { operator, cast }: Deed): Table<Id> =>
  Object.fromEntries(operator.roles.flatMap(({ id }, slot) => (cast[slot] < 0 ? [] : [[id, entities[cast[slot]].id]])));

/** The author's answer to a deed at a beat, or without a deed, to the player's doing nothing. */
export function responseTo(world: World, { arc }: Flow, beat: Id | undefined, deed?: Deed): Response | undefined {
  return arc.responses?.find((response) => covers(response, deed?.operator.id, beat, deed ? castOf(world, deed) : {}));
}
