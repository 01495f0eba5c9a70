/** Plays a story many times with automatic players, and reports what they came to. */
import type { Playbook } from "../interaction/playbook";
import type { Id, Table } from "../model/ids";
import { background } from "../simulation/background";
import { fewest } from "../structures/fewest";
import { Bot } from "./bots";
import type { Input } from "./inputs";
import type { PlayOptions } from "./playthrough";
import { RecordedGame, replayOf } from "./replay";
import { type Result, resultsOfReplay, settle } from "./settle";

/** Something that some runs came to, with the fewest orders that were found to come to it. */
export interface Finding {
  id: string;
  text: string;
  runs: number;
  arc?: Id;
  beat?: Id;
  replay: Input[];
}

export interface PlaytestReport {
  runs: number;
  stuck: number;
  endings: Finding[];
  /** Runs that played every arc that they could, in a story that has no endings. */
  finished: number;
  unreached: Id[];
  unseen: { arc: Id; beat: Id }[];
  /** By arc and beat, how many runs saw a card of it. */
  passed: Table<Table<number>>;
  brokenRules: Finding[];
  stuckRuns: Finding[];
}

const OPTIONS: PlayOptions = { detail: "lowest", background };

export function playOnce(playbook: Playbook, seed: number, run: number): { game: RecordedGame; results: Result[] } {
  const game = new RecordedGame(playbook, { ...OPTIONS, seed });
  const bot = new Bot(seed, run);
  while (!bot.isDone && game.standing.type !== "ended") {
    game.advanceTo(game.time + bot.pause());
    const order = bot.turn(game);
    if (order) game.send(order);
  }
  return { game, results: settle(game, run) };
}

/** `onRun` is told how many are done. If it answers true, the report is of those. */
export function playtest(
  playbook: Playbook,
  runs: number,
  seed = 0,
  onRun?: (done: number) => boolean | undefined,
): PlaytestReport {
  const found = new Map<string, Result & Finding>();
  const beats = [...playbook.flows.values()].flatMap(({ id: arc, arc: { beats } }) =>
    beats.flatMap(({ id, cards }) =>
      cards.length > 0 ? { arc, beat: id, cards: cards.map((card) => `${arc}/${card.id}`), runs: 0 } : [],
    ),
  );
  let done = 0;
  while (done < runs) {
    const { game, results } = playOnce(playbook, seed, done);
    for (const beat of beats) if (beat.cards.some((card) => game.board.seen.has(card))) beat.runs++;
    for (const result of results) {
      const known = found.get(`${result.type} ${result.id}`);
      const replay = known && known.replay.length <= game.inputs.length ? known.replay : game.inputs;
      found.set(`${result.type} ${result.id}`, { ...result, runs: (known?.runs ?? 0) + 1, replay });
    }
    done++;
    if (onRun?.(done)) break;
  }
  const findings = (type: Result["type"]): Finding[] =>
    [...found.values()]
      .filter((each) => each.type === type)
      .sort((a, b) => b.runs - a.runs)
      .map(({ type: _, ...finding }) => {
        const recurs = (inputs: Input[]): boolean =>
          resultsOfReplay(replayOf(playbook, inputs, { ...OPTIONS, seed })).some(
            (result) => result.type === type && result.id === finding.id,
          );
        return { ...finding, replay: fewest(finding.replay, recurs) };
      });
  const endings = findings("endings");
  const stuckRuns = findings("stuckRuns");
  const unseen = beats.flatMap(({ arc, beat, runs }) => (runs > 0 ? [] : { arc, beat }));
  const passedIn = (id: Id): Table<number> =>
    Object.fromEntries(beats.flatMap(({ arc, beat, runs }) => (arc === id ? [[beat, runs]] : [])));
  return {
    runs: done,
    stuck: stuckRuns.reduce((sum, each) => sum + each.runs, 0),
    endings,
    finished: found.get("finished ")?.runs ?? 0,
    unreached: Object.keys(playbook.endings).filter((id) => !endings.some((ending) => ending.id === id)),
    unseen,
    passed: Object.fromEntries([...playbook.flows.keys()].map((id) => [id, passedIn(id)])),
    brokenRules: findings("brokenRules"),
    stuckRuns,
  };
}

export const tallyOf = (findings: Finding[]): Table<number> =>
  Object.fromEntries(findings.map(({ id, runs }) => [id, runs]));
