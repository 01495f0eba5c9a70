/** Generates a world one area at a time: its terrain, its history, its quest, and what follows from that. */
import type { Cell } from "../model/generation";
import { rows } from "../model/ids";
import { LIMITS } from "../model/limits";
import { InputError, type Problem } from "../model/problem";
import type { Project } from "../model/project";
import { stepsBetween, tagOf } from "./cells";
import { Ground } from "./ground";
import { History } from "./history";
import { Ledger, type Region } from "./ledger";
import { compileRule, compileSites } from "./patterns";
import { type Blueprint, Quests, type Refusal } from "./quests";
import { Terrain, TRIES } from "./terrain";

/** How many first areas are tried for the quest that a world has to fit. */
const STORY_TRIES = 300;
/** How many of those tries may fail past the quest's first site. */
const NEAR_MISSES = 12;

/** It works on a copy. Whatever it throws, an InputError that names the rule at fault, the project stays as it was. */
export class Generator {
  readonly ledger: Ledger;
  readonly terrain: Terrain;
  private readonly ground: Ground;
  private readonly history: History;
  private readonly quests: Quests;
  private entered: number;
  private steps: number;

  constructor(project: Project) {
    const ledger = (this.ledger = new Ledger(project));
    const problems: Problem[] = [...ledger.world.problems];
    const rules = rows(project.history).map(([id, rule]) => compileRule(ledger.world, id, rule, problems));
    const blueprints = rows(project.arcs).flatMap(([id, arc]): Blueprint[] =>
      arc.template
        ? [{ id, arc, template: arc.template, sites: compileSites(ledger.world, id, arc.template, problems) }]
        : [],
    );
    const error = problems.find(({ severity }) => severity === "error");
    if (error) throw new InputError(error.message, error.place);
    this.ground = new Ground(ledger);
    this.terrain = new Terrain(ledger, this.ground);
    this.history = new History(ledger, this.ground, rules);
    this.quests = new Quests(ledger, this.terrain, this.ground, this.history, blueprints);
    const places = [...ledger.regions.values()].flatMap((region) => ledger.tileOf(region)?.entered ?? []);
    this.entered = places.length;
    this.steps = Math.max(0, ...places);
  }

  /** How many areas have been entered. */
  get count(): number {
    return this.entered;
  }

  /** Where the map begins: east of whatever was made by hand. */
  get origin(): Cell {
    const at: Cell = [0, 0];
    while (!this.terrain.isFree(at) && at[0] < LIMITS.generatedAreas) at[0]++;
    return at;
  }

  private regionAt(at: Cell, variant: number, wanted?: string): Region | InputError {
    const { ledger, terrain } = this;
    const known = ledger.regions.get(tagOf(at));
    if (known) return known;
    const [nearest] = [...ledger.regions.values()].sort(
      (a, b) => stepsBetween(a.at, at) - stepsBetween(b.at, at) || (a.id < b.id ? -1 : 1),
    );
    if (nearest && this.entered > 0) return terrain.extend(nearest, at);
    const kind = terrain.biomeFor(at, undefined, wanted, `${variant}`);
    return kind instanceof InputError ? kind : terrain.addStub(at, kind, undefined, variant || undefined);
  }

  /** Terrain that keeps every promise made of the area, and then its history. */
  private define(region: Region, step: number): void {
    const { ledger, terrain, quests } = this;
    const [area] = region.things;
    const promises = quests.promisesIn(region);
    ledger.revise(area, { tile: { ...ledger.tileOf(region), at: region.at, entered: step } });
    ledger.focus(region);
    this.history.begin();
    let broken = promises.at(0);
    for (let variant = 0; variant === 0 || broken; variant++) {
      if (broken && variant === 5 * TRIES)
        throw new InputError(
          `No terrain was found for ${area.label} that meets what this site needs of it.`,
          broken.place,
        );
      ledger.attempt(() => {
        terrain.furnish(region, variant);
        return !(broken = promises.find(({ isKept }) => !isKept()));
      });
    }
    terrain.addNeighbours(region);
    this.history.run("history", region);
  }

  /** Story first: first areas are made until one fits the template. */
  private fit(at: Cell, blueprint: Blueprint, step: number): Region {
    const { ledger, quests } = this;
    let deepest: Refusal | undefined;
    let misses: number = 0;
    for (let variant = 0; variant < STORY_TRIES && misses < NEAR_MISSES; variant++) {
      const region = ledger.attempt(() => {
        const made = this.regionAt(at, variant, blueprint.template.sites[0].kind);
        if (made instanceof InputError) throw made;
        ledger.revise(made.things[0], {
          tile: { ...ledger.tileOf(made), at, roll: (ledger.tileOf(made)?.roll ?? 0) + variant || undefined },
        });
        this.define(made, step);
        return quests.begin(made, [blueprint], Infinity) && made;
      });
      if (region) return region;
      const { refusal } = quests;
      if (refusal?.depth) misses++;
      if (refusal && refusal.depth >= (deepest?.depth ?? 0)) deepest = refusal;
    }
    throw new InputError(`No world was found that fits “${blueprint.arc.label}”. ${deepest?.reason}`, deepest?.place);
  }

  /** Defines an area, unless it has been entered. Its quest promises at most `room` others. `step` is its place on the route. */
  enter(at: Cell, room = Infinity, step = this.steps + 1): void {
    const { ledger, quests, ground } = this;
    if (ledger.tileOf(ledger.regions.get(tagOf(at)))?.entered) return;
    if (this.entered >= LIMITS.generatedAreas)
      throw new InputError(`A world may have at most ${LIMITS.generatedAreas} generated areas.`);
    const first = step === 1 ? quests.blueprints.find(({ id }) => id === ledger.settings.first) : undefined;
    const region = first ? this.fit(at, first, step) : this.regionAt(at, 0);
    if (region instanceof InputError) throw region;
    if (!first) {
      this.define(region, step);
      const goesOn = quests.continueIn(region) || quests.promisesIn(region).length > 0;
      if (!goesOn && ledger.stream(at, "quest")() < ledger.settings.questChance)
        quests.begin(region, quests.blueprints, room);
    }
    this.history.run("aftermath", region);
    ground.settle();
    const player = ledger.world.entities[ledger.world.player ?? -1];
    if (player && !ledger.rows.objects[player.id].position) {
      const { size } = ledger.settings;
      ledger.revise(player, { position: [at[0] * size, at[1] * size + size / 2 - 2] });
    }
    this.entered = this.entered + 1;
    this.steps = Math.max(this.steps, step);
    ledger.commit();
    ground.forget();
  }

  /** Goes outwards until so many areas have been entered, every promised one among them. `onArea` may answer true to stop. */
  explore(count: number, onArea?: (entered: number) => boolean | undefined): void {
    const { ledger, origin } = this;
    if (ledger.regions.size === 0 && count > 0) this.enter(origin, count - 1);
    const open = new Set<Region>();
    let known = 0;
    while (this.entered < count && !onArea?.(this.entered)) {
      for (const region of [...ledger.regions.values()].slice(known))
        if (!ledger.tileOf(region)?.entered && !this.terrain.isRemoved(region.at)) open.add(region);
      known = ledger.regions.size;
      const owed = new Set(this.quests.owed);
      const left = count - this.entered;
      const isBefore = (a: Region, b: Region): boolean =>
        (stepsBetween(a.at, origin) - stepsBetween(b.at, origin) || (a.id < b.id ? -1 : 1)) < 0;
      const options = [...(owed.size >= left ? owed : open)];
      if (options.length === 0) return;
      const next = options.reduce((best, each) => (isBefore(each, best) ? each : best));
      open.delete(next);
      this.enter(next.at, left - 1 - owed.size);
    }
  }

  finish(): Project {
    return this.ledger.finish();
  }
}
