/**
 * Decides on which routes each of the planner's beats is played. It is a game: the player picks the ways, and the planner
 * may play or skip each of its beats. The states from which that game is lost are found backwards from the faults, and a
 * beat is played just where skipping it would lose. Those states then become its condition.
 */
import type { Budget } from "../../logic/grounding/budget";
import { eventsIn } from "../../logic/script";
import type { World } from "../../logic/world";
import { isPlanners } from "../../model/arcs";
import type { Id } from "../../model/ids";
import type { Arc, Beat } from "../../model/project";
import { type Flow, flowOf, type Way } from "../flow";
import { byWay, spreadBack, type Subsets } from "../graph/backward";
import { Exploration, type Options, withinLimit } from "../graph/explore";
import { leadingTo } from "../graph/history";
import type { Passing, Suppositions } from "../graph/passing";
import type { Visit } from "../graph/route";
import { shapeOf } from "../graph/shape";
import type { States } from "../graph/state-space";
import { conditionBetween } from "./condition-text";
import { NEVER } from "./insertions";

/** The states in which one of the planner's beats has to be played, and those in which it must not be. */
interface Ruling {
  play?: States;
  skip?: States;
}

export interface Setup {
  world: World;
  id: Id;
  budget: Budget;
  supposed: Suppositions;
  concern: Options["concern"];
}

class Game {
  private readonly all: Exploration;
  private readonly options: Options;
  private readonly rulings = new Map<number, Ruling>();

  constructor(
    private readonly setup: Setup,
    private readonly flow: Flow,
    private readonly optional: Set<number>,
    lastPart: number,
  ) {
    const { world, budget, supposed, concern } = setup;
    this.options = { budget, supposed, concern, lastPart, stopsAtFaults: true };
    const audience: Options["audience"] = (row, met) => (optional.has(row) ? { played: met, skipped: met } : undefined);
    this.all = new Exploration(world, flow, { ...this.options, audience });
  }

  /** The states in which a beat is lost, at the beat itself or by a way into `next`. It notes what that asks of the planner. */
  private losing(passing: Passing, row: number, way?: Way, next?: States): States | undefined {
    const { space } = this.all;
    const { arrived, met, playedOut, passed, onward, findings } = passing;
    const faults = findings.map(({ states }): [States, States] => [states, states]);
    const out = way && onward.get(way);
    if (!this.optional.has(row))
      return space.either(leadingTo(space, arrived, faults), way && byWay(this.all, passing, way, next));
    const after = out && passed && leadingTo(space, passed, [[out, space.both(out, next)]]);
    const bySkipping = space.both(met, after);
    const byPlaying = leadingTo(
      space,
      met,
      playedOut ? [...faults, [playedOut, space.both(playedOut, after)]] : faults,
    );
    const { play, skip } = this.rulings.get(row) ?? {};
    this.rulings.set(row, {
      play: space.either(play, space.without(bySkipping, byPlaying)),
      skip: space.either(skip, space.without(byPlaying, bySkipping)),
    });
    return leadingTo(space, arrived, [[met, space.both(bySkipping, byPlaying)]]);
  }

  /** Counts only the faults on one line. */
  playAlong(line: Visit[]): void {
    let next: States | undefined;
    for (const { row, way } of line.toReversed()) {
      const passing = this.all.passings[row];
      next = passing && this.losing(passing, row, way, next);
    }
  }

  playAll(): void {
    const { all, flow, optional } = this;
    const lost: Subsets = new Map();
    for (const [row, passing] of all.passings.entries()) if (passing) lost.set(row, this.losing(passing, row));
    spreadBack(
      all,
      lost,
      () => true,
      (passing, way, news) =>
        optional.has(way.from) ? this.losing(passing, way.from, way, lost.get(way.to)) : byWay(all, passing, way, news),
    );
    // What was noted on the way rests on states that have since been found lost too.
    this.rulings.clear();
    for (const row of optional) {
      const passing = all.passings[row];
      const [way] = flow.stops[row].ways;
      if (passing) this.losing(passing, row, way, lost.get(way.to));
    }
  }

  /** Where a beat's own condition holds, or does not. */
  private asItStands(row: number, met: States, wanted: boolean): States | undefined {
    const { space, stepper } = this.all;
    const { when } = this.flow.stops[row];
    const part = when ? stepper.possibly.where(met, when, wanted) : wanted ? met : undefined;
    return part && leadingTo(space, met, [[part, part]]);
  }

  private conditionOf(row: number, { played, skipped }: Passing, exploration: Exploration): string | undefined | false {
    const { beat, steps } = this.flow.stops[row];
    if (!played || !skipped) return played ? undefined : NEVER;
    if (beat.when && !this.asItStands(row, played, false) && !this.asItStands(row, skipped, true)) return beat.when;
    const written = new Set(
      eventsIn(steps).flatMap(({ operator }) => operator.effects.map(({ predicate }) => predicate)),
    );
    return conditionBetween(exploration, played, skipped, ({ predicate }) => written.has(predicate)) ?? false;
  }

  /** With `isThrifty` a beat is played only where it has to be. Otherwise it stays as it is wherever that does no harm. */
  decided(isThrifty: boolean): Arc | undefined {
    const { flow, optional, rulings, all } = this;
    const { space } = all;
    const audience: Options["audience"] = (row, met) => {
      if (!optional.has(row)) return undefined;
      const { play, skip } = rulings.get(row) ?? {};
      const usual = isThrifty ? undefined : space.without(this.asItStands(row, met, true), skip);
      const played = space.either(usual, space.both(met, play));
      return { played, skipped: space.without(met, played) };
    };
    const first = [...optional].reduce(
      (least, row) => (all.shape.partOf[row] < 0 ? least : Math.min(least, all.shape.partOf[row])),
      Infinity,
    );
    const chosen = new Exploration(this.setup.world, flow, { ...this.options, space, audience, resumes: [all, first] });
    if (all.undecided.size + chosen.undecided.size > 0) return undefined;
    const beats: Beat[] = [];
    for (const [row, beat] of flow.arc.beats.entries()) {
      const passing = chosen.passings[row];
      const { when, ...bare } = beat;
      const condition = !optional.has(row)
        ? when
        : passing
          ? this.conditionOf(row, passing, chosen)
          : isThrifty
            ? NEVER
            : when;
      if (condition === false) return undefined;
      beats.push(condition === when ? beat : condition === undefined ? bare : { ...bare, when: condition });
    }
    return beats.every((beat, row) => beat === flow.arc.beats[row]) ? flow.arc : { ...flow.arc, beats };
  }
}

/** Settles the planner's beats on one line, so that it can be played in as many states as they allow. Undefined if that is too intricate. */
export function decidedAlong(setup: Setup, flow: Flow, line: Visit[]): Arc | undefined {
  const { partOf } = shapeOf(flow);
  const optional = new Set(line.flatMap(({ row }) => (isPlanners(flow.stops[row].beat) ? row : [])));
  const game = new Game(setup, flow, optional, partOf[line[line.length - 1].row]);
  return withinLimit(() => {
    game.playAlong(line);
    return game.decided(false);
  });
}

/** Settles all the planner's beats at once. With `upTo`, it heeds the faults as far as that beat, and changes as little as it can. */
export function decidedEverywhere(setup: Setup, arc: Arc, upTo?: Id): Arc | undefined {
  const flow = flowOf(setup.world, setup.id, arc);
  const optional = new Set(arc.beats.flatMap((beat, row) => (isPlanners(beat) ? row : [])));
  if (optional.size === 0) return arc;
  const game = new Game(
    setup,
    flow,
    optional,
    shapeOf(flow).partOf[arc.beats.findIndex(({ id }) => id === upTo)] ?? Infinity,
  );
  return withinLimit(() => {
    game.playAll();
    return game.decided(upTo === undefined);
  });
}
