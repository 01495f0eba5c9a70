/** A playthrough that somebody else's game acts out. */
import * as v from "valibot";
import type * as api from "../api";
import { viewingOf } from "../detail/observability";
import { evaluate, holds } from "../logic/evaluate";
import type { Predicate } from "../logic/formula";
import { readCondition, readExpression, scopeOf } from "../logic/resolve";
import type { State } from "../logic/state";
import { placeOf } from "../logic/whereabouts";
import { lookup } from "../model/ids";
import { LIMITS } from "../model/limits";
import { InputError } from "../model/problem";
import { between, flag, point, text, whole } from "../model/schema-parts";
import { checked } from "../model/shape";
import { offersOf, promptsOf } from "../play/offers";
import { type PlayOptions, Playthrough } from "../play/playthrough";
import { orderSchema, readSavedGame } from "../play/saved-game";
import { restoreGame, saveGame } from "../play/saving";
import { radians } from "../space/geometry";
import type { RunningWorld } from "../world/running-world";
import { Announcer } from "./announcer";
import { backgroundBehind } from "./backgrounds";
import { changesFrom, checkOrder, entityCalled } from "./host-input";
import { editionOf } from "./projects";

const observersSchema = v.pipe(
  v.array(v.object({ position: point, heading: between() })),
  v.maxLength(LIMITS.observers),
);
const optionsSchema = v.partial(
  v.strictObject({
    arc: text,
    background: v.unknown(),
    seed: whole(0),
    language: text,
    saved: text,
    observers: observersSchema,
  }),
);
const stepSchema = between(0, LIMITS.seconds);
const thingsSchema = v.strictObject({ all: flag });

export class HostedGame implements api.Game {
  private readonly game: Playthrough;
  private readonly running: RunningWorld;
  private readonly announcer: Announcer;
  /** In milliseconds, with the fractions that the simulation does not keep. */
  private clock: number;
  /** The facts that the host listens for, and the state that it last heard of. */
  private listened?: { facts: Predicate[]; state: State };

  constructor(handle: api.Project, given: api.GameOptions) {
    const { arc, background, seed, language, observers, saved: source } = checked(optionsSchema, given, "options");
    const saved = source === undefined ? undefined : readSavedGame(source);
    const { project, playbook } = editionOf(
      handle,
      arc ?? (handle?.arcs?.includes(saved?.arc ?? "") ? saved?.arc : undefined),
      language,
    );
    const announcer = (this.announcer = new Announcer(playbook.world));
    const options: PlayOptions = {
      ...viewingOf(project, playbook.world.space),
      ...(observers && { observers }),
      detail: observers ? "auto" : "full",
      hasOwnObservers: true,
      background: backgroundBehind(background),
      seed,
      performer: announcer,
      onNote: (entry) => announcer.note(entry),
    };
    const { game, lost } = saved
      ? restoreGame(playbook, saved, options, observers !== undefined)
      : { game: new Playthrough(playbook, options), lost: [] };
    this.game = game;
    this.running = game.simulation.running;
    this.clock = saved?.time ?? 0;
    announcer.happened.unshift(
      ...lost.map((message) => ({ type: "skip" as const, time: game.time / 1000, text: message })),
    );
  }

  step(seconds: number): api.Happening[] {
    const { game } = this;
    this.clock += checked(stepSchema, seconds, "seconds") * 1000;
    // Sixty steps of a sixtieth are to come to one second, and not to a hair less.
    const end = Math.floor(this.clock + 1e-6);
    const { calendar } = game.simulation;
    // What is listened for is looked at whenever something has happened, and what drifts, at each whole second too.
    const drifts = this.listened?.facts.some(({ isApproximate }) => isApproximate);
    while (this.listened && game.time < end && !game.simulation.isOver) {
      const second = drifts ? game.time - (game.time % 1000) + 1000 : Infinity;
      const next = Math.min(second, calendar.next);
      if (next > end) break;
      game.advanceTo(next);
      this.tellChanges(next === second);
    }
    game.advanceTo(end);
    if (game.simulation.isOver) this.clock = game.time;
    return this.announcer.happened.splice(0);
  }

  listen(facts: string[]): void {
    const { world, state } = this.running;
    const predicates = checked(v.array(text), facts, "facts").map((id, i) => {
      const predicate = world.predicateById.get(id);
      if (predicate && !predicate.definition) return predicate;
      throw new InputError(
        predicate ? `"${id}" is worked out from other facts, so listen for those.` : `There is no fact called "${id}".`,
        `facts[${i}]`,
      );
    });
    this.listened = predicates.length > 0 ? { facts: [...new Set(predicates)], state: state.copy() } : undefined;
  }

  private tellChanges(withDrift = false): void {
    const { listened, running } = this;
    const { world, state, time } = running;
    const facts = listened?.facts.filter(({ isApproximate, fact }) => withDrift || !isApproximate || fact.lasts) ?? [];
    if (!listened || facts.length === 0) return;
    const changes = state.changesSince(listened.state, facts);
    listened.state.apply(changes);
    for (const { predicate, args, value } of changes.sort(
      (a, b) => Number(a.value !== false) - Number(b.value !== false),
    ))
      this.announcer.happened.push({
        type: "change",
        time: time / 1000,
        fact: predicate.id,
        participants: args.map((arg) => world.entities[arg].id),
        value,
      });
  }

  report(action: number, succeeded: boolean): void {
    const { executor } = this.running;
    const id = checked(whole(), action, "action");
    const outcome = checked(v.boolean(), succeeded, "succeeded");
    if (id < 1 || id > executor.counts.announced) throw new InputError(`There has been no action ${id}.`, "action");
    const activity = this.announcer.actions.get(id);
    if (activity) executor.report(activity, outcome);
  }

  status(): api.Status {
    const { standing, playbook } = this.game;
    const time = this.game.time / 1000;
    if (standing.type === "stuck") return { type: "stuck", time, reason: standing.reason };
    if (standing.type !== "ended") return { type: standing.type, time };
    const { label = standing.ending, text: words, failure = false } = lookup(playbook.endings, standing.ending) ?? {};
    return { ...standing, time, label, text: words, failure };
  }

  prompts(): api.Offer[] {
    return promptsOf(this.game).flatMap(({ offers }) => offers);
  }

  offers(about?: string): api.Offer[] {
    return offersOf(
      this.game,
      about === undefined ? undefined : entityCalled(this.running.world, checked(text, about, "about"), "about"),
    );
  }

  send(given: api.Order): void {
    const order = checked(orderSchema, given, "order");
    checkOrder(this.game, order);
    this.game.send(order);
    this.tellChanges();
  }

  placePlayer(position: api.Point, heading?: number): void {
    const { player, simulation } = this.game;
    const at = checked(point, position, "position");
    const degrees = checked(v.optional(between()), heading, "heading");
    if (!player) throw new InputError("No character is the player.", "position");
    if (!simulation.isOver) player.place(at, degrees === undefined ? undefined : radians(degrees));
    this.tellChanges();
  }

  moveObservers(observers: api.Observer[]): void {
    const { simulation } = this.game;
    const viewing = { observers: checked(observersSchema, observers, "observers") };
    simulation.focus.unfix();
    simulation.watch(viewing);
  }

  holds(condition: string): boolean {
    const { world, state } = this.running;
    return holds(readCondition(checked(text, condition, "condition"), scopeOf(world, [])), [], state);
  }

  value(expression: string): number | string {
    const { world, state } = this.running;
    return evaluate(readExpression(checked(text, expression, "expression"), scopeOf(world, [])), [], state) ?? 0;
  }

  set(effects: string): void {
    const { running } = this;
    const { world, state } = running;
    const wanted = changesFrom(world, state, checked(text, effects, "effects"));
    const before = state.copy();
    running.apply(wanted, "game");
    this.game.director.follow({ before, changes: state.changesSince(before, world.predicates) });
    this.tellChanges();
  }

  things(options: api.ThingsOptions = {}): api.Thing[] {
    const { running } = this;
    const { world, state, bodies, membrane } = running;
    const { entities, builtIn } = world;
    const { all = false } = checked(thingsSchema, options, "options");
    return entities.flatMap(({ id, index, object, character }) => {
      const position = object && (all || running.exists(index)) ? running.shownAt(index) : undefined;
      if (!position) return [];
      const own = bodies.areaOf(index);
      const known = own < 0 || bodies.all[bodies.baseOf(index)].position ? own : membrane.floorOf(own);
      const area = entities[placeOf(world, state, index) ?? (character && builtIn.location ? -1 : known)];
      return {
        id,
        position: [position[0], position[1]],
        area: area?.area && area.id,
        holder: entities[bodies.all[index].holder ?? -1]?.id,
      };
    });
  }

  save(): string {
    return JSON.stringify({ ...saveGame(this.game), time: this.clock });
  }
}
