/** One game: a story, the world around it, and a player's orders. */
import type { Playbook } from "../interaction/playbook";
import { viewingOf } from "../lod/observability";
import type { Script } from "../logic/script";
import type { Id } from "../model/ids";
import { atRest } from "../simulation/bodies";
import { Alarm } from "../simulation/calendar";
import { Simulation, type SimulationOptions } from "../simulation/simulation";
import { Avatar } from "./avatar";
import { Director } from "./director";
import type { Input, Order } from "./inputs";
import type { Entry } from "./journal";

export type PlayOptions = Partial<Omit<SimulationOptions, "narrator" | "start" | "isEndless">> & {
  /** Is told of each entry in the journal. */
  onNote?: (entry: Entry) => unknown;
};

/** A lull is a story with no arc under way. The player may yet begin one. */
export type Standing =
  { type: "playing" | "lull" } | { type: "ended"; ending: Id } | { type: "stuck"; reason: string; arc: Id; beat?: Id };

const FOLLOWING_MS = 200;

const scripts = new WeakMap<Playbook, Script>();

/** Everything that the story may read or use, which agents and the level of detail must leave alone. */
function scriptOfAll(playbook: Playbook): Script {
  const script = scripts.get(playbook) ?? {
    beats: [...playbook.flows.values()].flatMap(({ stops, trigger }) => [
      ...stops.flatMap(({ steps, ways }) => [...steps, ...ways.flatMap((way) => way.steps)]),
      ...[trigger, ...stops.flatMap(({ when, ways }) => [when, ...ways.map((way) => way.when)])].flatMap((until) =>
        until ? { events: [], until } : [],
      ),
    ]),
  };
  scripts.set(playbook, script);
  return script;
}

export class Playthrough {
  readonly simulation: Simulation;
  readonly director: Director;
  readonly avatar?: Avatar;
  /** The orders given so far, and in a replay, those still to be given. */
  inputs: Input[] = [];
  upcoming: Input[] = [];
  private readonly following: Alarm;

  /** `prepare` may change it before anything has begun. */
  constructor(
    readonly playbook: Playbook,
    readonly options: PlayOptions = {},
    prepare?: (game: Playthrough) => void,
  ) {
    const { world } = playbook;
    const made: Director[] = [];
    const narrator = (theatre: Simulation): Director =>
      made[made.push(new Director(playbook, theatre, options.onNote)) - 1];
    this.simulation = new Simulation(world, scriptOfAll(playbook), {
      ...viewingOf({}, world.space),
      ...options,
      isEndless: true,
      narrator,
    });
    [this.director] = made;
    if (world.player !== undefined) this.avatar = new Avatar(this.simulation, this.director, world.player);
    this.following = new Alarm(this.simulation.calendar, () => this.observe());
    prepare?.(this);
    this.director.isHeld = false;
    this.director.direct([]);
    this.observe();
  }

  get time(): number {
    return this.simulation.time;
  }

  get standing(): Standing {
    const { ending, threads } = this.director;
    if (ending !== undefined) return { type: "ended", ending };
    const active = threads.filter(({ isSuspended }) => !isSuspended);
    const [first] = active;
    if (first?.blocked && active.every(({ blocked }) => blocked))
      return { type: "stuck", reason: first.blocked.reason, arc: first.id, beat: first.beat };
    return { type: threads.length > 0 ? "playing" : "lull" };
  }

  /** The observer is wherever the player is. */
  private observe(): void {
    const { simulation, avatar, time } = this;
    if (!avatar || (this.options.detail ?? "auto") !== "auto") return;
    const { position, heading } = atRest(simulation.bodies[avatar.who], time);
    if (position) simulation.watch({ observers: [{ position, heading: (heading * 180) / Math.PI }] });
    if (avatar.errand ?? avatar.isBusy) this.following.set(time + FOLLOWING_MS);
  }

  private carryOut(order: Order): void {
    const { director, avatar } = this;
    if (director.ending !== undefined) return;
    this.inputs.push({ ...order, time: this.time });
    if (order.type === "choose") {
      const thread = director.threads.find(({ id }) => id === order.arc);
      const choices = thread?.ways.filter(({ choice }) => choice !== undefined) ?? [];
      const ways = choices.filter(({ to }) => thread?.flow.stops[to].beat.id === order.to);
      const way =
        order.way === undefined
          ? (ways.find(({ choice }) => choice === order.choice) ?? ways.at(0))
          : ways.find(({ id }) => id === order.way);
      if (thread && way) director.choose(thread, way);
    } else avatar?.obey(order);
    this.observe();
  }

  /** An order that cannot be carried out does nothing, or says why in the journal. One given in a replay takes it over. */
  send(order: Order): void {
    this.upcoming = [];
    this.carryOut(order);
  }

  advanceTo(time: number): void {
    for (let next = this.upcoming.at(0); next && next.time <= time; next = this.upcoming.at(0)) {
      this.upcoming = this.upcoming.slice(1);
      const { time: due, ...order } = next;
      this.simulation.advanceTo(due);
      this.carryOut(order);
    }
    this.simulation.advanceTo(Math.floor(time));
  }
}

export const replayOf = (playbook: Playbook, inputs: Input[], options: PlayOptions = {}): Playthrough =>
  new Playthrough(playbook, options, (game) => (game.upcoming = inputs));
