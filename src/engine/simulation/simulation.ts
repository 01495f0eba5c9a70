/**
 * Plays a script on a calendar, in whole logical milliseconds, with the world's agents and its people around it.
 * Every event of the story begins, lasts and takes effect in the same way at every level of detail.
 */
import type { Status } from "../behavior/tree";
import type { LifeOptions } from "../life/options";
import type { Population } from "../life/population";
import { Focus, type Watched } from "../lod/focus";
import { Membrane } from "../lod/membrane";
import { topLevel, type Viewing } from "../lod/observability";
import { type Strata, strataOf } from "../lod/strata";
import { SwitchLog } from "../lod/switch-log";
import type { Demand, Switch, Switcher } from "../lod/switcher";
import { holds } from "../logic/evaluate";
import type { Literal } from "../logic/formula";
import type { Script } from "../logic/script";
import type { State } from "../logic/state";
import type { StagedLook, World } from "../logic/world";
import { inherited } from "../model/kinds";
import type { Segment } from "../space/geometry";
import { edgesOfBox, occludersOf } from "../space/sight";
import { Tiling } from "../space/tiling";
import type { Agents, Field } from "./agents";
import type { AmbientLife, Venue } from "./ambient";
import { type Appearance, appearancesIn } from "./appearances";
import type { Background } from "./background";
import { Blocking, type Navigator } from "./blocking";
import { type Body, startingBodies } from "./bodies";
import { Alarm, Calendar } from "./calendar";
import { Existence } from "./existence";
import type { Loans } from "./loans";
import { Players, type Stage } from "./stage";
import { Tasks } from "./tasks";
import { type Narrator, Telling, type Theatre } from "./telling";

/** A number is one level everywhere. */
export type DetailMode = "auto" | "full" | "lowest" | number;

export interface SimulationOptions extends Viewing {
  detail?: DetailMode;
  /** The world's own start, by default. From any other, agents stand still. */
  start?: State;
  /** Without it, nothing happens but the story. */
  background?: Background;
  /** Without it, nobody has a daily life. */
  life?: LifeOptions;
  navigator?: Navigator;
  seed?: number;
  /** The world lives on after the story's end. */
  isEndless?: boolean;
  /** The built-in players, by default. With none, nothing is acted out or waited for. */
  stage?: Stage | "none";
  /** Tells the story in place of the script, which then only says what it may use. */
  narrator?: (theatre: Simulation) => Narrator;
  /** The time at which it begins. */
  since?: number;
}

/** The facts as the picture has them. */
interface Shown {
  /** What it was worked out from. */
  key: string;
  appearances: Map<number, Appearance>;
  open: boolean[];
}

const NO_STAGE: Stage = { perform: (_task, _level, report) => report(true), halt: () => undefined };

export class Simulation implements Venue, Field, Theatre, Watched {
  readonly state: State;
  readonly bodies: Body[];
  readonly stagedLooks = new Map<number, StagedLook>();

  readonly calendar = new Calendar();
  readonly strata: Strata;
  readonly focus: Focus;
  /** Of the first copy of the world, which is where the story is. */
  readonly switcher: Switcher;
  readonly existence: Existence;
  readonly log: SwitchLog;
  readonly blocking: Blocking;
  readonly players: Players;
  readonly tasks: Tasks;
  readonly story: Narrator;
  readonly ambient?: AmbientLife;
  readonly agents?: Agents;
  readonly life?: Population;
  readonly headcount?: (copy: number) => number[];
  loans?: Loans;
  /** Why the agents stand still, if there is too much that they could do. */
  readonly trouble?: string;

  private readonly ambientTickets = new Map<number, number>();
  private readonly dwelling = new Alarm(this.calendar, () => this.updateLevels());
  private readonly waking = new Alarm(this.calendar, () => this.attendToAgents());
  private readonly reshaping = new Alarm(this.calendar, () => this.reshape());
  private readonly stirred = new Set<number>();
  private lastShown?: Shown;
  private readonly occluding: { entity: number; size: [number, number] }[];

  /** With an `earlier` simulation, of the world as it was before an edit, daily life goes on from where that had got to. */
  constructor(
    readonly world: World,
    script: Script,
    private readonly options: SimulationOptions,
    earlier?: Simulation,
  ) {
    const { seed = 0, stage, detail = "auto", life, background } = options;
    this.calendar.time = options.since ?? 0;
    this.state = (options.start ?? world.start).copy();
    this.bodies = startingBodies(world);
    this.blocking = new Blocking(world, this.bodies, options.navigator, this.stagedLooks);
    this.blocking.settle(world.entities.keys(), this.state);
    this.strata = strataOf(world);
    const town = life && !options.start && background?.hasLife(world.source) ? background.townOf(world) : undefined;
    const fixed = { auto: undefined, lowest: 1, full: Math.max(topLevel(options.settings), this.strata.deepest) };
    const focus = (this.focus = new Focus(
      town?.layout.membrane ?? new Membrane(world.space, world.source.kinds),
      new Tiling(world.space, town && background ? background.copiesFor(town, life?.population) : 1),
      this,
      options,
      typeof detail === "number" ? detail : fixed[detail],
    ));
    this.switcher = focus.switchers[0];
    if (town && life && background) {
      const levelsOf = (copy: number): number[] => focus.switchers[copy].levels;
      const people = new background.Population(
        town,
        this.calendar,
        { levelsOf, moved: (copy) => this.stir(copy) },
        life,
        seed,
      );
      this.life = people;
      this.headcount = (copy) => people.headcount(copy);
    }
    this.existence = new Existence(this.strata, script);
    this.log = new SwitchLog(world);
    this.players = new Players(world, this.blocking, this.calendar);
    const actors = stage === "none" ? NO_STAGE : (stage ?? this.players);
    this.tasks = new Tasks(world, this.state, this.blocking, this.calendar, actors, this.levels);
    this.story = options.narrator?.(this) ?? new Telling(script, this);
    this.ambient = background && new background.AmbientLife(this, this.blocking, seed);
    const agents = options.start ? undefined : background?.agentsFor(this, script, seed);
    if (typeof agents === "string") this.trouble = agents;
    else this.agents = agents;
    this.occluding = world.entities.flatMap(({ index, object }) => {
      const size = object && inherited(world.source.kinds, object.kind, "occludes");
      return size ? { entity: index, size } : [];
    });
    this.updateLevels();
    this.story.direct([]);
    if (this.life && background) this.beginLife(background, this.life, script, earlier);
  }

  private beginLife({ carryOver, Loans }: Background, life: Population, script: Script, earlier?: Simulation): void {
    if (earlier?.life) {
      this.advanceTo(earlier.time);
      carryOver(earlier.life, life);
    }
    const loans = (this.loans = new Loans(life, this, script));
    this.tasks.onApply = (changes) => loans.follow(changes);
    loans.review();
    for (const copy of life.homes.keys()) this.focus.show(copy);
    life.begin();
    this.reshape();
  }

  get time(): number {
    return this.calendar.time;
  }

  get status(): Status {
    return this.story.status;
  }

  get finished(): Narrator["finished"] {
    return this.story.finished;
  }

  /** By area. */
  get levels(): number[] {
    return this.switcher.levels;
  }

  get isOver(): boolean {
    return this.status !== "running" && !this.options.isEndless;
  }

  /** It stops short when `isOutOfTime`, which is asked now and then, says so. */
  advanceTo(time: number, isOutOfTime?: () => boolean): void {
    const { calendar } = this;
    while (!this.isOver && calendar.runNext(time)) if (calendar.handled % 128 === 0 && isOutOfTime?.()) return;
  }

  /** The observers, the occluders or the settings have changed. */
  watch(changes: Partial<Viewing>): void {
    this.focus.watch(changes);
    this.agents?.newSlice();
    this.updateLevels();
  }

  /** Fails whatever an entity is doing, as a stage might. */
  interrupt(entity: number): void {
    for (const task of [...this.tasks.running.values()]) if (task.event.cast.includes(entity)) this.tasks.fail(task);
  }

  /** Refines all that agents have done, so that every fact is up to date. */
  catchUp(): void {
    this.agents?.review(Infinity);
  }

  book(who: number, time?: number): void {
    this.calendar.cancel(this.ambientTickets.get(who));
    if (time !== undefined)
      this.ambientTickets.set(
        who,
        this.calendar.book(time, () => this.ambient?.attend(who)),
      );
  }

  wake(time: number): void {
    this.waking.set(time);
  }

  amend(changes: Literal[]): void {
    this.tasks.apply(changes);
  }

  private isUpright(entity: number): boolean {
    const { posture, hidden } = this.shown().appearances.get(entity) ?? {};
    return !posture && !hidden && !this.stagedLooks.get(entity)?.isHidden;
  }

  isFree(entity: number): boolean {
    const isOwnMaster = this.world.entities[entity].object?.autonomy || this.life?.homes[0].personOf(entity);
    return !this.story.claims.has(entity) && this.isUpright(entity) && !isOwnMaster;
  }

  isAtLiberty(entity: number): boolean {
    return this.status !== "running" || !(this.story.claims.has(entity) || this.story.claims.awaits(entity));
  }

  /** With what running events have been seen to change, so that a button lights as it is pressed. */
  shown(): Shown {
    const { changes } = this.players;
    const key = `${this.tasks.version} ${changes.map(({ length }) => length)}`;
    if (this.lastShown?.key === key) return this.lastShown;
    const state = changes.flat().reduce((so, change) => so.apply(change), this.state.copy());
    const appearances = appearancesIn(this.world, state, (atom) =>
      this.existence.shows(atom, this.levelAt(atom.args[0])),
    );
    return (this.lastShown = { key, appearances, open: this.openDoorways(state) });
  }

  /** The level of the area that an entity is or is in. What is nowhere is never abstracted. */
  levelAt(entity: number): number {
    return this.levels[entity < this.levels.length ? entity : (this.tasks.placeOfBody(entity) ?? -1)] ?? Infinity;
  }

  /** Whether the observer could pass through each doorway. A closed door also blocks the view. */
  openDoorways(state = this.state): boolean[] {
    const open = this.world.space.doorways.map(() => true);
    for (const { doorway, passable } of this.world.ways.flat()) open[doorway] = holds(passable, [0], state);
    return open;
  }

  /** The outlines of the objects that block the view. */
  blocks(): Segment[] {
    return this.occluding.flatMap(({ entity, size }) => {
      const { position, heading } = this.bodies[entity];
      return position ? edgesOfBox(size, heading, position) : [];
    });
  }

  /** Those who act an event out: its cast, with each group's members in its place. */
  performersOf(cast: number[]): number[] {
    return [...new Set(cast.flatMap((entity) => this.blocking.performers(entity, this.state)))];
  }

  yieldToStory(): void {
    this.loans?.review();
    this.ambient?.review();
  }

  followStory(outcome: Literal[]): void {
    this.agents?.follow(outcome, this.story.beat);
    this.loans?.review();
    this.ambient?.review();
    this.focus.touch(0);
    this.updateLevels();
  }

  private attendToAgents(): void {
    this.focus.show(0);
    this.agents?.attend();
  }

  private updateLevels(): void {
    this.dwelling.set(this.focus.look(this.time));
  }

  /** Levels never change in the middle of someone's turn. */
  private stir(copy: number): void {
    this.stirred.add(copy);
    this.reshaping.set(this.time);
  }

  private reshape(): void {
    for (const copy of this.stirred) {
      this.stirred.delete(copy);
      this.focus.touch(copy);
      this.focus.show(copy);
    }
  }

  scene(): Segment[] {
    return [...occludersOf(this.world.space, this.openDoorways()), ...this.blocks()];
  }

  demands(copy: number): Demand[] {
    const level = this.focus.settings.storyLevel;
    const told =
      copy === 0 && level > 1 ? [...this.tasks.running.values()].filter(({ event }) => this.story.tells(event)) : [];
    return [
      ...told.flatMap(({ places }) => places.map((area) => ({ area, level }))),
      ...(this.life?.demands(copy) ?? []),
    ];
  }

  ceilings(copy: number): [area: number, level: number][] {
    if (copy > 0 || !this.agents) return [];
    this.agents.review();
    return this.agents.ceilings();
  }

  switched(copy: number, switches: Switch[], ceilings: [area: number, level: number][]): void {
    this.life?.follow(copy, switches);
    if (copy > 0) return;
    const { heads } = this.focus.membrane;
    const { tasks } = this;
    this.lastShown = undefined;
    for (const [area, from] of this.time > 0 ? switches : []) {
      const isPeopled = ceilings.some(([place]) => heads[place] === area);
      if (heads[area] === area) this.log.switched(this.time, area, from, this.levels[area], isPeopled);
    }
    this.agents?.notice();
    for (const task of [...tasks.running.values()]) tasks.restage(task);
    this.ambient?.review();
  }
}
