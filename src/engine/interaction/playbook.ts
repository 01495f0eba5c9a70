/** All of a project that play and its analysis read, compiled. */
import { castOf } from "../logic/script";
import { PLAY_PARTS, type World } from "../logic/world";
import { playedArcs, triggeredArcs } from "../model/arcs";
import type { Id, Table } from "../model/ids";
import { type LifeOptions, oneTown } from "../model/life-options";
import { covers, type Ending, type PlaySettings, type Response, USUAL_PLAY } from "../model/play";
import type { Project } from "../model/project";
import { type Flow, flowOf } from "../story/flow";
import type { Deed } from "../story/interactions";
import { cached } from "../structures/cached";
import { streamOf } from "../structures/random";
import { Repairer } from "./repairer";

export interface Playbook {
  name: string;
  /** A digest of all that decides how it plays, which its language does not. */
  revision(): number;
  /** The arc that it plays alone, if it does. */
  only?: Id;
  world: World;
  /** The arcs that begin by themselves, highest first. */
  triggered: Flow[];
  /** Those, and the arcs that repair them. */
  flows: Map<Id, Flow>;
  /** An empty arc, as which people's reactions to the player are played. */
  reactions?: Flow;
  endings: Table<Ending>;
  settings: PlaySettings;
  life: LifeOptions;
  repairer: Repairer;
}

export const priorityOf = ({ arc }: Flow): number => arc.priority ?? 0;

const REACTIONS = { label: "Someone reacts", order: 0, priority: Infinity, beats: [{ id: "", cards: [] }] };

const REVISED_PARTS = [...PLAY_PARTS, "life", "detail", "occluders", "markers", "lighting"] as const;
const revisionOf = cached((project: Project): number =>
  streamOf(0, JSON.stringify(REVISED_PARTS.map((part) => project[part]))),
);

/** `source` is the project before it was translated, completed or cut down to `only` one arc. */
export function playbookOf(project: Project, world: World, source = project, only?: Id): Playbook {
  const triggered = triggeredArcs(project)
    .map(([id, arc]) => flowOf(world, id, arc))
    .sort((a, b) => priorityOf(b) - priorityOf(a));
  const flows = new Map(playedArcs(project).map(([id, arc]) => [id, flowOf(world, id, arc)]));
  const { name, endings, play } = project;
  return {
    name,
    revision: () => revisionOf(source),
    only,
    world,
    triggered,
    flows,
    reactions:
      world.player !== undefined && world.wants.size > 0 ? flowOf(world, " reactions", { ...REACTIONS }) : undefined,
    endings,
    settings: { ...USUAL_PLAY, ...play },
    life: oneTown(project),
    repairer: new Repairer(world),
  };
}

/** The author's answer to a deed at a beat, or without a deed, to the player's doing nothing. */
export function responseTo(world: World, { arc }: Flow, beat: Id | undefined, deed?: Deed): Response | undefined {
  return arc.responses?.find((response) => covers(response, deed?.operator.id, beat, deed ? castOf(world, deed) : {}));
}
