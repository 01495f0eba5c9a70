/** What a repair may ask of the player: any of their interactions, and a walk. */
import { isPlayersDeed } from "../logic/player";
import { eventsIn, keepingEvents, type ScriptBeat } from "../logic/script";
import type { State } from "../logic/state";
import { domainOf } from "../logic/vocabulary";
import type { Operator, World } from "../logic/world";
import type { Id } from "../model/ids";
import { stockWord } from "../model/stock-words";
import type { Doings } from "../story/achieved";
import { playThrough } from "../story/play-through";
import { cached } from "../structures/cached";

/** So that the player is asked for no more than they must be. */
const EXTRA_COST = 1;

function walkOf(
  { ways, entities, builtIn: { location }, source, everything }: World,
  only: Operator["roles"][number],
): Operator[] {
  if (location?.single !== 1) return [];
  const areas = domainOf(
    everything.label,
    entities.flatMap(({ index, area }) => (area ? index : [])),
  );
  const roles = [only, { id: "place", shared: true, domain: areas }];
  const sentence = stockWord(source.play, "go-to");
  return [
    {
      id: " walk",
      event: { label: sentence, sentence, roles, move: true },
      roles,
      needs: [
        { op: "not", of: { op: "atom", predicate: location, args: [~0, ~1] } },
        { op: "route", who: ~0, to: ~1, location, ways },
      ],
      effects: [{ predicate: location, args: [~0, ~1], value: true, each: [] }],
      doubtful: [],
      restraints: [],
      cost: 1 + EXTRA_COST,
      ms: 0,
    },
  ];
}

/** By their ids. Each is an operator that only the player can do. */
export const playersDeeds = cached((world: World): Map<Id, Operator> => {
  const { player, interactions } = world;
  if (player === undefined) return new Map();
  const domain = domainOf("Player", [player], true);
  const deeds = [...interactions.values()].flatMap(({ operator, slot }): Operator[] => {
    const roles = operator.roles.map((role, each) => ({
      ...role,
      acts: each === slot,
      ...(each === slot && { domain }),
    }));
    return operator.roles[slot].domain.has.has(player)
      ? [{ ...operator, roles, cost: operator.cost + EXTRA_COST }]
      : [];
  });
  return new Map(
    [...deeds, ...walkOf(world, { id: "actor", acts: true, domain })].map((operator) => [operator.id, operator]),
  );
});

/** The player needs no telling to walk to a deed of their own. */
export function withoutEscorts(world: World, beats: ScriptBeat[]): ScriptBeat[] {
  const isOwn = ({ events }: ScriptBeat): boolean => events.every((event) => isPlayersDeed(world, event));
  return beats.flatMap((beat, at) => {
    const served = beats.slice(at).find(({ events }) => events.some(({ operator }) => !operator.event.move));
    if (!served || !isOwn(served)) return beat;
    return keepingEvents(
      [beat],
      (event) => !(event.inserted && event.operator.event.move && isPlayersDeed(world, event)),
    );
  });
}

/** Their walks stay where the story needs more of them than that they come to their deeds. */
export function withoutNeedlessWalks(
  world: World,
  arc: Id,
  beats: ScriptBeat[],
  state: State,
  doings: Doings,
): ScriptBeat[] {
  const fewer = withoutEscorts(world, beats);
  const fails = (line: ScriptBeat[]): boolean => playThrough(world, arc, line, state, doings).fault !== undefined;
  return eventsIn(fewer).length < eventsIn(beats).length && fails(fewer) && !fails(beats) ? beats : fewer;
}
