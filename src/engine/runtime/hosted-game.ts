/** A playthrough whose stage is somebody else's game. */
import * as v from "valibot";
import type * as api from "../api";
import { linesSaid } from "../dialogue/said";
import { oneTown } from "../life/options";
import { viewingOf } from "../lod/observability";
import { withinBounds } from "../logic/bounds";
import { describeFormula } from "../logic/describe";
import { evaluate, holds, outcomeOf } from "../logic/evaluate";
import { conjuncts } from "../logic/formula";
import { readCondition, readEffects, readExpression, scopeOf } from "../logic/resolve";
import { lookup } from "../model/ids";
import { LIMITS } from "../model/limits";
import { InputError } from "../model/problem";
import { between, point, whole } from "../model/schema-parts";
import { checked } from "../model/shape";
import type { Entry } from "../play/journal";
import { offersOf, promptsOf } from "../play/offers";
import { Playthrough } from "../play/playthrough";
import { orderSchema, readSavedGame } from "../play/saved-game";
import { restoreGame, saveGame } from "../play/saving";
import { atRest } from "../simulation/bodies";
import type { Stage } from "../simulation/stage";
import { storyPicture } from "../simulation/story-picture";
import type { Task } from "../simulation/task";
import { placeAt } from "../space/space";
import { backgroundBehind, type Surroundings } from "./backgrounds";
import { editionOf, eventFor } from "./projects";

const optionsSchema = v.partial(
  v.strictObject({ arc: v.string(), background: v.unknown(), seed: whole(0), language: v.string(), saved: v.string() }),
);
const observersSchema = v.pipe(
  v.pipe(v.array(v.object({ position: point, heading: between() })), v.minLength(1)),
  v.maxLength(LIMITS.observers),
);
const stepSchema = between(0, LIMITS.seconds);

export class HostedGame implements api.Game {
  private readonly game: Playthrough;
  private readonly happened: api.Happening[] = [];
  private readonly awaited = new Map<number, { task: Task; report: (succeeded: boolean) => void }>();
  private readonly surroundings?: Surroundings;
  private actions = 0;
  /** In milliseconds, with the fractions that the simulation does not keep. */
  private clock: number;

  constructor(handle: api.Project, given: api.GameOptions) {
    const { arc, background, seed, language, saved: text } = checked(optionsSchema, given, "options");
    const { project, playbook } = editionOf(handle, arc, language);
    const { world } = playbook;
    const saved = text === undefined ? undefined : readSavedGame(text);
    this.surroundings = backgroundBehind(background);
    this.clock = saved?.time ?? 0;
    const stage: Stage = {
      perform: (task, level, report) => {
        const id = ++this.actions;
        const time = Math.max(task.start, this.now);
        const lines = linesSaid(world, task.event, task.before).map(({ speaker = -1, tags = [], ...line }) => ({
          id: line.id,
          speaker: world.entities[speaker]?.id,
          text: line.text,
          seconds: line.ms / 1000,
          tags: [...tags],
        }));
        this.awaited.set(id, { task, report });
        this.happened.push({
          type: "action",
          time: time / 1000,
          id,
          ...eventFor(world, task.event, task.before),
          lines,
          seconds: Math.max(0, task.end - time) / 1000,
          level,
        });
      },
      halt: (task) => {
        for (const [id, each] of this.awaited)
          if (each.task === task && this.awaited.delete(id))
            this.happened.push({ type: "halt", time: this.now / 1000, id });
      },
    };
    const onNote = ({ time, type, text: words, arc: of, card }: Entry): unknown =>
      this.happened.push({ type, time: time / 1000, text: words, arc: of, card });
    const options = {
      ...viewingOf(project, world.space),
      detail: "full",
      background: this.surroundings,
      life: oneTown(project),
      seed,
      stage,
      onNote,
    } as const;
    const { game, lost } = saved
      ? restoreGame(playbook, saved, options)
      : { game: new Playthrough(playbook, options), lost: [] };
    this.game = game;
    this.happened.unshift(
      ...lost.map(({ message }) => ({ type: "skip" as const, time: this.now / 1000, text: message })),
    );
  }

  /** The stage is first called while the game is being made. */
  private get now(): number {
    const game: Playthrough | undefined = this.game;
    return game?.time ?? this.clock;
  }

  step(seconds: number): api.Happening[] {
    this.clock += checked(stepSchema, seconds, "seconds") * 1000;
    // Sixty steps of a sixtieth are to come to one second, and not to a hair less.
    this.game.advanceTo(Math.floor(this.clock + 1e-6));
    return this.happened.splice(0);
  }

  report(action: number, succeeded: boolean): void {
    const id = checked(whole(), action, "action");
    const outcome = checked(v.boolean(), succeeded, "succeeded");
    if (id < 1 || id > this.actions) throw new InputError(`There has been no action ${id}.`, "action");
    const known = this.awaited.get(id);
    this.awaited.delete(id);
    known?.report(outcome);
  }

  status(): api.Status {
    const { standing, playbook } = this.game;
    const time = this.now / 1000;
    if (standing.type === "stuck") return { type: "stuck", time, reason: standing.reason };
    if (standing.type !== "ended") return { type: standing.type, time };
    const { label = standing.ending, text, failure = false } = lookup(playbook.endings, standing.ending) ?? {};
    return { ...standing, time, label, text, failure };
  }

  prompts(): api.Offer[] {
    return promptsOf(this.game).flatMap(({ offers }) => offers);
  }

  private indexOf(name: string, id: string): number {
    const entity = this.game.playbook.world.entityById.get(checked(v.string(), id, name));
    if (!entity) throw new InputError(`There is nothing called "${id}".`, name);
    return entity.index;
  }

  offers(about?: string): api.Offer[] {
    return offersOf(this.game, about === undefined ? undefined : this.indexOf("about", about));
  }

  send(given: api.Order): void {
    const order = checked(orderSchema, given, "order");
    const { world, flows } = this.game.playbook;
    if ("arc" in order && !flows.has(order.arc))
      throw new InputError(`No arc called "${order.arc}" is played.`, "order.arc");
    if (order.type !== "choose" && world.player === undefined)
      throw new InputError("No character is the player.", "order");
    if (order.type === "interact") {
      if (!world.interactions.has(order.interaction))
        throw new InputError(`There is no interaction called "${order.interaction}".`, "order.interaction");
      for (const [role, id] of Object.entries(order.cast)) this.indexOf(`order.cast.${role}`, id);
    }
    this.game.send(order);
  }

  moveObservers(observers: api.Observer[]): void {
    const { simulation } = this.game;
    const viewing = { observers: checked(observersSchema, observers, "observers") };
    simulation.focus.unfix();
    simulation.watch(viewing);
  }

  holds(condition: string): boolean {
    const { world, state } = this.game.simulation;
    return holds(readCondition(checked(v.string(), condition, "condition"), scopeOf(world, [])), [], state);
  }

  value(expression: string): number | string {
    const { world, state } = this.game.simulation;
    return evaluate(readExpression(checked(v.string(), expression, "expression"), scopeOf(world, [])), [], state) ?? 0;
  }

  set(effects: string): void {
    const { simulation, director } = this.game;
    const { world, state, tasks } = simulation;
    const wanted = readEffects(checked(v.string(), effects, "effects"), scopeOf(world, []));
    const fixed = wanted.find(({ predicate }) => !predicate.changes);
    if (fixed)
      throw new InputError(
        `No event or interaction changes "${fixed.predicate.id}", so the story takes it to be fixed.`,
        "effects",
      );
    const unmet = conjuncts(withinBounds(wanted)).find((need) => !holds(need, [], state));
    if (unmet)
      throw new InputError(
        `That would take a value out of its range. It needs this: ${describeFormula(world, unmet, [])}.`,
        "effects",
      );
    const before = state.copy();
    const changes = state
      .copy()
      .apply(outcomeOf(wanted, [], state))
      .changesSince(before, world.predicates);
    tasks.apply(changes);
    director.follow(before, changes);
  }

  things(): api.Thing[] {
    const { simulation } = this.game;
    const { bodies, exists } = this.surroundings?.pictureOf(simulation, 0) ?? storyPicture(simulation);
    const { entities, space } = simulation.world;
    return entities.flatMap(({ id, index, object }) => {
      const { holder } = bodies[index];
      const { position } = atRest(bodies[holder ?? index], this.now);
      const area = position && placeAt(space, position);
      if (!object || !position || !exists(index, simulation.levels[area ?? -1] ?? Infinity)) return [];
      return {
        id,
        position: [position[0], position[1]],
        area: entities[area ?? -1]?.id,
        holder: entities[holder ?? -1]?.id,
      };
    });
  }

  save(): string {
    return JSON.stringify(saveGame(this.game));
  }
}
