/** Turns a playthrough into a saved game, at any moment, and back. */
import { captionOf, linesSaid } from "../dialogue/said";
import { castOf, type Playbook } from "../interaction/playbook";
import { opening } from "../interaction/troubles";
import { conditionText, effectTexts } from "../logic/changes";
import { outcomeOf } from "../logic/evaluate";
import { atomKey, type Literal } from "../logic/formula";
import { readEffects, reporting, scopeOf } from "../logic/resolve";
import { DRAFT, eventsIn, type Occurrence, type ScriptBeat } from "../logic/script";
import type { State } from "../logic/state";
import { isTally } from "../logic/tallies";
import type { World } from "../logic/world";
import { findCard } from "../model/arcs";
import type { Problem } from "../model/problem";
import { atRest, type Span } from "../simulation/bodies";
import type { Task } from "../simulation/task";
import type { UnderWay } from "../simulation/telling";
import { occurrenceOf, readCard } from "../story/read-card";
import { type PlayOptions, Playthrough } from "./playthrough";
import { SAVE_FORMAT, SAVE_VERSION, type SavedGame, type SavedThread } from "./saved-game";
import { Thread } from "./thread";

type SavedChanges = Pick<SavedGame, "tallies"> & { facts?: string[] };

/** What turns `from` into `to`. */
function changesBetween(world: World, from: State, to: State): Pick<SavedGame, "facts" | "tallies"> {
  const changes = to.changesSince(from, world.predicates);
  const counts = changes.flatMap(({ predicate, args, value }): [string, number][] =>
    isTally(predicate) ? [[world.tallies.keyOf(args[0]), Number(value)]] : [],
  );
  const tallies = counts.length > 0 ? Object.fromEntries(counts.sort(([a], [b]) => (a < b ? -1 : 1))) : undefined;
  return { facts: effectTexts(world, changes, to), tallies };
}

const literalsOf = (world: World, text: string, problems: Problem[]): Literal[] =>
  outcomeOf(reporting(problems, "facts", () => readEffects(text, scopeOf(world, []))) ?? [], [], world.start);

function changesIn(world: World, { facts = [], tallies = {} }: SavedChanges, problems: Problem[]): Literal[] {
  const { predicate } = world.tallies;
  return [
    ...facts.flatMap((text) => literalsOf(world, text, problems)),
    ...Object.entries(tallies).map(([key, value]) => ({ predicate, args: [world.tallies.numberOf(key)], value })),
  ];
}

/** The state in which it began is kept only where it would say something else now. */
function saveTask(world: World, state: State, { event, before, start, end, counts }: Task): Span & SavedChanges {
  const toldIn = (facts: State): string =>
    JSON.stringify([captionOf(world, event, facts), linesSaid(world, event, facts).map(({ id, text }) => [id, text])]);
  const differs = counts.length > 0 || toldIn(before) !== toldIn(state);
  return { start, end, ...(differs && changesBetween(world, state, before)) };
}

function saveThread({ simulation: { world, state, tasks } }: Playthrough, thread: Thread): SavedThread {
  const { id, parent, flow, last, deadline, repair, isAlone, isSuspended, telling } = thread;
  const queue = thread.position.queue.map((beat) => ({
    id: beat.id,
    until: beat.until && true,
    events: beat.events.map((event) => {
      const { operator, card, inserted, folded, endsWith } = event;
      const task = tasks.running.get(event);
      const chosen = event.chosen.map((slot) => operator.roles[slot].id);
      const underWay = task && saveTask(world, state, task);
      const { amounts, repeats } = operator;
      return {
        event: operator.id,
        cast: castOf(world, event),
        amounts,
        times: repeats?.times,
        chosen,
        card,
        inserted,
        folded,
        endsWith,
        underWay,
      };
    }),
  }));
  const isTold = telling?.status === "running";
  return {
    arc: id,
    parent: parent?.id,
    queue,
    last: flow.stops[last]?.beat.id,
    deadline,
    repair,
    isTold,
    isAlone,
    isSuspended,
  };
}

function literalAt({ predicates }: World, key: string, state: State): Literal {
  const [index, list] = key.split(":");
  const predicate = predicates[Number(index)];
  const args = list ? list.split(",").map(Number) : [];
  return { predicate, args, value: predicate.range ? state.read(predicate, args) : true };
}

export function saveGame(game: Playthrough): SavedGame {
  const { simulation, director, avatar, playbook, time } = game;
  const { world, state, bodies, tasks } = simulation;
  // An event that is under way is staged again from its beginning.
  const first = new Map([...tasks.running.values()].flatMap(({ firstBodies }) => firstBodies));
  const standing = world.entities.flatMap(({ id, index, character }) => {
    const { position, heading } = atRest(first.get(index) ?? bodies[index], time);
    return character && position ? [[id, [...position, heading]] as const] : [];
  });
  const saved: SavedGame = {
    format: SAVE_FORMAT,
    version: SAVE_VERSION,
    story: playbook.name,
    seed: game.options.seed ?? 0,
    time,
    ...changesBetween(world, world.start, state),
    doings: [...director.doings]
      .map((key) => literalAt(world, key, state))
      .filter(({ predicate }) => !isTally(predicate))
      .map((literal) => conditionText(world, literal)),
    threads: director.threads.map((thread) => saveThread(game, thread)),
    spent: [...director.spent],
    seen: [...director.seen],
    broken: [...director.broken],
    mischief: Object.fromEntries(director.mischief),
    ending: director.ending,
    player: avatar && { position: avatar.position, errand: avatar.errand },
    bodies: Object.fromEntries(standing.map(([id, [x, z, heading]]) => [id, [x, z, heading]])),
    journal: director.journal.entries,
    inputs: game.inputs,
  };
  return JSON.parse(JSON.stringify(saved));
}

function restoreThread(
  { world, flows }: Playbook,
  saved: SavedThread,
  parent: Thread | undefined,
  lost: Problem[],
): Thread | undefined {
  const flow = flows.get(saved.arc);
  const last = flow?.stops.findIndex(({ beat }) => beat.id === saved.last) ?? -1;
  if (!flow || (last < 0 && (saved.last !== undefined || saved.queue.length > 0))) {
    const message = flow
      ? `The beat that "${saved.arc}" had come to is gone, so it begins again.`
      : `The arc "${saved.arc}" is no longer played.`;
    lost.push({ severity: "warning", place: "threads", message });
    return flow && new Thread(flow, parent);
  }
  const resumed = new Map<Occurrence, UnderWay>();
  const queue = saved.queue.map(({ id, until, events }): ScriptBeat => {
    const stop = flow.stops.find(({ beat }) => beat.id === id);
    return {
      id,
      until: until && stop ? (stop.steps.at(-1)?.until ?? opening(stop).at(0)?.until) : undefined,
      events: events.flatMap(({ chosen = [], card, inserted = false, folded, endsWith, underWay, ...casting }) => {
        const silent = eventsIn([flow.opening, ...(stop?.ways ?? [])].flatMap(({ steps }) => steps)).find(
          (event) => event.card === card,
        );
        if (silent) return { ...silent };
        const writing = folded ? undefined : findCard(flow.arc, card ?? "")?.card;
        const isDraft = casting.event === DRAFT && writing !== undefined;
        const isSame = writing !== undefined && writing.event === casting.event;
        const found = reporting(lost, "threads", () =>
          isDraft || isSame
            ? readCard(world, isDraft ? writing : { ...writing, ...casting, chosen: undefined }, flow.counts)
            : occurrenceOf(world, casting),
        );
        const slots = found?.operator.roles.flatMap((role, slot) => (chosen.includes(role.id) ? slot : [])) ?? [];
        const event = found && { ...found, chosen: slots, card, inserted, folded, endsWith, writing };
        if (event && underWay)
          resumed.set(event, { start: underWay.start, end: underWay.end, earlier: changesIn(world, underWay, []) });
        return event ?? [];
      }),
    };
  });
  const { deadline, repair, isAlone, isSuspended, isTold } = saved;
  return Object.assign(new Thread(flow, parent), {
    queue,
    last,
    deadline,
    repair,
    isAlone,
    isSuspended,
    resumed: isTold ? resumed : undefined,
  });
}

/** `lost` lists what the game names that the story no longer has. It goes on without that. */
export function restoreGame(
  playbook: Playbook,
  saved: SavedGame,
  options: PlayOptions = {},
): { game: Playthrough; lost: Problem[] } {
  const { world } = playbook;
  const lost = new Array<Problem>();
  function prepare(game: Playthrough): void {
    const { simulation, director, avatar } = game;
    for (const [id, [x, z, heading]] of Object.entries(saved.bodies)) {
      const entity = world.entityById.get(id);
      if (entity?.character) simulation.bodies[entity.index] = { position: [x, z], heading };
    }
    const changes = changesIn(world, saved, lost);
    simulation.tasks.apply(changes);
    director.direct(changes);
    for (const text of saved.doings) {
      // The first release wrote a number as "at least" so much.
      const own = literalsOf(world, text.replace(/ >= (?=-?\d+$)/, " = "), []).find(({ value }) => value !== false);
      if (own) director.doings.add(atomKey(own));
    }
    // An arc comes after the one that repairs it.
    for (const each of saved.threads.toReversed()) {
      const thread = restoreThread(
        playbook,
        each,
        director.threads.find(({ id }) => id === each.parent),
        lost,
      );
      if (thread) director.threads.unshift(thread);
    }
    for (const name of ["spent", "seen", "broken"] as const) for (const id of saved[name]) director[name].add(id);
    for (const [id, count] of Object.entries(saved.mischief)) director.mischief.set(id, count);
    director.ending = saved.ending;
    director.journal.entries = [...saved.journal];
    game.inputs = [...saved.inputs];
    if (avatar && saved.player) avatar.position = saved.player.position;
    const errand = saved.player?.errand;
    if (errand?.leg ?? errand?.doing) avatar?.take({ ...errand });
  }
  return { game: new Playthrough(playbook, { ...options, seed: saved.seed, since: saved.time }, prepare), lost };
}
