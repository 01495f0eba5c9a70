/** Turns a playthrough into a saved game, at any moment, and back. */
import type { Playbook } from "../interaction/playbook";
import { atomKey, type Literal } from "../logic/formula";
import { hasMinds } from "../logic/history";
import type { State } from "../logic/state";
import { isTally } from "../logic/tallies";
import type { World } from "../logic/world";
import type { Id } from "../model/ids";
import { InputError } from "../model/problem";
import type { Simulation } from "../simulation/simulation";
import { restoreSnapshot, snapshotOf } from "../simulation/snapshot";
import { alongPath } from "../space/geometry";
import { shareOf } from "../world/body";
import type { RunningWorld } from "../world/running-world";
import { changesToSave, factsToSave, SaveReader } from "../world/save-reader";
import { restoreEvent, restoreWalk, saveActivity } from "../world/saved-activity";
import type { Job } from "./planning";
import type { Player } from "./player";
import { type Cast, type PlayOptions, Playthrough } from "./playthrough";
import { SAVE_FORMAT, SAVE_VERSION, type SavedGame } from "./saved-game";
import { restoreHistory, saveHistory } from "./saved-history";
import { restoreThread, saveThread } from "./saved-threads";

type SavedJob = NonNullable<SavedGame["planning"]>["job"];

function literalAt({ predicates }: World, key: string, state: State): Literal {
  const [index, list] = key.split(":");
  const predicate = predicates[Number(index)];
  const args = list ? list.split(",").map(Number) : [];
  return { predicate, args, value: state.valueAt(predicate, args) };
}

const saveJob = ({ world, state }: RunningWorld, job: Job<unknown> | undefined): SavedJob =>
  job && { steps: job.steps, before: changesToSave(world, state, job.state) };

/** `copies` is how many copies of a repeated world it holds. */
export function saveGame(game: Playthrough, copies = 1): SavedGame {
  const { simulation, director, board, player, playbook, time } = game;
  const { world, running, state } = simulation;
  const { fetching, planning, resolution, counts } = director;
  const idOf = (entity: number): Id => world.entities[entity].id;
  const doings = [...board.doings]
    .map((key) => literalAt(world, key, state))
    .filter(({ predicate }) => !isTally(predicate));
  const saved: SavedGame = {
    format: SAVE_FORMAT,
    version: SAVE_VERSION,
    story: playbook.name,
    revision: playbook.revision(),
    arc: playbook.only,
    seed: game.options.seed ?? 0,
    time,
    names: world.entities.map(({ id }) => id),
    world: snapshotOf(simulation, copies),
    doings: factsToSave(world, doings),
    history: hasMinds(world) ? saveHistory(playbook, state.stored) : undefined,
    threads: board.threads.map((thread) => saveThread(board, thread)),
    spent: [...board.spent],
    seen: [...board.seen],
    broken: [...board.broken],
    repairCounts: Object.fromEntries(board.repairCounts),
    ending: board.ending,
    player: player && {
      position: player.position,
      errand: player.errand,
      progress: player.activity && saveActivity(running, player.activity),
      job: saveJob(running, player.job),
    },
    marks: fetching?.save(),
    involved: { cast: [...running.existence.cast].map(idOf), facts: [...running.existence.facts].map(({ id }) => id) },
    counts,
    planning: { ...planning.slice, job: saveJob(running, resolution.job) },
    journal: board.journal.entries,
  };
  return JSON.parse(JSON.stringify(saved));
}

/** A story may be renamed, and much of it rewritten. But a game is another's if little of what it names is here. */
function refuseAnothers({ name, world, flows }: Playbook, saved: SavedGame): void {
  const beats = saved.threads.flatMap(({ arc, queue, last }) =>
    [last, ...queue.map(({ id }) => id)].map((id) => flows.get(arc)?.stops.some(({ beat }) => beat.id === id) ?? false),
  );
  const arcs = saved.spent.map((id) => flows.has(id));
  const shareOfAll = (found: boolean[]): number =>
    found.length > 0 ? found.filter(Boolean).length / found.length : NaN;
  const shares = [saved.names.map((id) => world.entityById.has(id)), [...arcs, ...beats]]
    .map(shareOfAll)
    .filter((share) => !Number.isNaN(share));
  const isOwn =
    saved.story === name
      ? shares.length === 0 || shares.some((share) => share > 0)
      : shares.length > 0 && shares.every((share) => share > 0.5);
  if (!isOwn) throw new InputError(`This game was saved from another project, “${saved.story}”.`, "story");
}

function restorePlayer(
  running: RunningWorld,
  player: Player,
  reader: SaveReader,
  saved: NonNullable<SavedGame["player"]>,
): void {
  const { errand, progress, position } = saved;
  const deed = errand?.doing && player.deedOf(errand.order);
  player.position = position;
  player.errand = errand && { ...errand };
  if (progress && errand?.leg) player.activity = restoreWalk(running, reader, progress, "player", player.who);
  if (progress && deed) player.activity = restoreEvent(running, reader, progress, "player", deed);
  if (player.activity || !player.errand) return;
  if (errand?.leg) player.position = alongPath(errand.leg.path, shareOf(errand.leg, running.time)).position;
  player.errand.leg = player.errand.doing = undefined;
}

function restoreStory(
  { running, world, state }: Simulation,
  { director, player }: Cast,
  reader: SaveReader,
  saved: SavedGame,
): void {
  const { board, fetching, planning, resolution } = director;
  const { entityById, predicateById } = world;
  state.remember(restoreHistory(board.playbook, reader, saved.history));
  const jobOf = <T>(job: SavedJob): Job<T> | undefined =>
    job && !reader.isEdited ? { steps: job.steps, state: state.copy().apply(reader.facts(job.before)) } : undefined;
  for (const literal of reader.facts(saved.doings)) board.doings.add(atomKey(literal));
  for (const name of ["spent", "seen", "broken"] as const) for (const id of saved[name]) board[name].add(id);
  for (const [id, count] of Object.entries(saved.repairCounts)) board.repairCounts.set(id, count);
  for (const entity of saved.involved?.cast.flatMap((id) => entityById.get(id) ?? []) ?? [])
    running.existence.cast.add(entity.index);
  for (const predicate of saved.involved?.facts.flatMap((id) => predicateById.get(id) ?? []) ?? [])
    running.existence.facts.add(predicate);
  fetching?.restore(reader, saved.marks);
  // An arc comes after the one that repairs it.
  for (const each of saved.threads.toReversed()) {
    const thread = board.threadOf(each.arc) ? undefined : restoreThread(board, reader, each);
    if (thread) board.threads.unshift(thread);
    if (thread && reader.isEdited) fetching?.expect(thread.cast, state);
  }
  board.ending = saved.ending;
  board.journal.entries = [...saved.journal];
  Object.assign(director.counts, saved.counts);
  if (saved.planning) planning.slice = { end: saved.planning.end, spent: saved.planning.spent };
  resolution.job = jobOf(saved.planning?.job);
  if (!player || !saved.player) return;
  restorePlayer(running, player, reader, saved.player);
  player.job = jobOf(saved.player.job);
  board.attended = player.errand?.order.type === "act" ? player.errand.order.arc : undefined;
}

/**
 * `lost` lists what the game names that the story no longer has. It goes on without that. With `keepsViewing`, the
 * observers and the mode of detail in `options` count for more than the saved ones.
 */
export function restoreGame(
  playbook: Playbook,
  saved: SavedGame,
  options?: PlayOptions,
  keepsViewing?: boolean,
): { game: Playthrough; lost: string[] };
/** As a game of some other class. */
export function restoreGame<Game extends Playthrough>(
  playbook: Playbook,
  saved: SavedGame,
  options: PlayOptions,
  keepsViewing: boolean,
  Game: new (...parts: ConstructorParameters<typeof Playthrough>) => Game,
): { game: Game; lost: string[] };
export function restoreGame(
  playbook: Playbook,
  saved: SavedGame,
  options: PlayOptions = {},
  keepsViewing = false,
  Game = Playthrough,
): { game: Playthrough; lost: string[] } {
  refuseAnothers(playbook, saved);
  const reader = new SaveReader(
    playbook.world,
    saved.names,
    saved.revision !== playbook.revision() || saved.arc !== playbook.only,
  );
  let isExact = false;
  const restore = (simulation: Simulation, cast: Cast): boolean =>
    (isExact = restoreSnapshot(simulation, reader, saved.world, keepsViewing, () =>
      restoreStory(simulation, cast, reader, saved),
    ));
  const game = new Game(playbook, { ...options, seed: saved.seed }, { time: Math.floor(saved.time + 1e-6), restore });
  const { player } = game;
  if (player?.errand && !player.activity && !player.errand.isJudged) player.goOn(player.errand);
  if (!isExact) game.observe();
  return { game, lost: [...reader.lost] };
}
