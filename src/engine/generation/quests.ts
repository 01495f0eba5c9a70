/** Plot threads: beginning one that fits an area, setting aside the places that it promises, and taking it further. */
import { capitalise } from "../logic/describe";
import { holds } from "../logic/evaluate";
import { type Env, OPEN } from "../logic/formula";
import { type Cell, type Site, type Template, USUAL_REACH } from "../model/generation";
import { freeId, type Id, lookup, rows, type Table } from "../model/ids";
import { LIMITS } from "../model/limits";
import { InputError } from "../model/problem";
import type { Arc } from "../model/project";
import { cellsAround, stepsBetween, tagOf } from "./cells";
import type { Ground } from "./ground";
import { type History, wordsFor } from "./history";
import { instanceOf } from "./instance";
import type { Ledger, Region } from "./ledger";
import { type Compiled, existence } from "./patterns";
import { castIn, Prover } from "./proof";
import { type Terrain, TRIES } from "./terrain";

export interface Blueprint {
  id: Id;
  arc: Arc;
  template: Template;
  sites: Compiled<Site>[];
}

/** `depth` is how far it got: 0 for its first site, 1 for a promise, and 2 for its proof. */
export interface Refusal {
  place: string;
  reason: string;
  depth: number;
}

/** The casts tried for a site, in one area. */
const MOST_CASTS = 2;
/** The cells tried for a promise, in one area. */
const MOST_CELLS = 10;
/** The open threads that are proved alongside a new one. */
const MOST_OPEN_RIVALS = 8;
/** A template's weight is the number of areas since it was last used, up to this. */
const LONG_AGO = 12;
/** A promise is given up when no terrain has met its needs in this many cells. */
const MOST_BARREN = 3;

/** In a random order in which the heavier tend to come first. */
function shuffled<T>(items: T[], draw: () => number, weightOf: (item: T) => number = () => 1): T[] {
  return items
    .map((item) => [draw() ** (1 / weightOf(item)), item] as const)
    .sort(([a], [b]) => b - a)
    .map(([, item]) => item);
}

export class Quests {
  /** Why the latest template to be tried was not offered. */
  refusal?: Refusal;
  private readonly prover: Prover;
  private readonly lastUsed = new Map<Id, number>();
  /** Every thread, in the order in which they began, and those that began in each area. */
  private readonly threads: Id[] = [];
  private readonly begunAt = new Map<Id, Id[]>();
  private order: number;

  constructor(
    private readonly ledger: Ledger,
    private readonly terrain: Terrain,
    private readonly ground: Ground,
    private readonly history: History,
    readonly blueprints: Blueprint[],
  ) {
    this.prover = new Prover(ledger);
    const arcs = rows(ledger.rows.arcs).sort(([, a], [, b]) => a.order - b.order);
    this.order = arcs.at(-1)?.[1].order ?? 0;
    for (const [id, arc] of arcs) if (arc.quest) this.enrol(id, arc);
  }

  private blueprintOf = ({ quest }: Arc): Blueprint | undefined =>
    this.blueprints.find(({ id }) => id === quest?.template);
  private regionFor = (cast: Table<Id> | undefined, { id }: Site): Region | undefined =>
    this.ledger.regionOf(this.ledger.entity(lookup(cast, id) ?? ""));

  private enrol(id: Id, arc: Arc): void {
    const { ledger } = this;
    ledger.reserve(
      id,
      castIn(arc).filter((name) => !ledger.reserved.get(name)?.includes(id)),
    );
    const blueprint = this.blueprintOf(arc);
    const opening = blueprint && this.regionFor(arc.quest?.cast, blueprint.template.sites[0]);
    if (!blueprint || !opening || this.begunAt.get(opening.id)?.includes(id)) return;
    this.threads.push(id);
    this.begunAt.set(opening.id, [...(this.begunAt.get(opening.id) ?? []), id]);
    this.lastUsed.set(
      blueprint.id,
      Math.max(this.lastUsed.get(blueprint.id) ?? 0, ledger.tileOf(opening)?.entered ?? 0),
    );
  }

  /** The threads that began near enough to have a site in an area. */
  private threadsNear(at: Cell): { id: Id; arc: Arc; blueprint: Blueprint }[] {
    const reach = Math.max(
      0,
      ...this.blueprints.flatMap(({ template }) => template.sites.map(({ within = USUAL_REACH }) => within)),
    );
    return this.ledger
      .around(at, Math.min(reach, LIMITS.reach))
      .flatMap((region) => this.begunAt.get(region.id) ?? [])
      .flatMap((id) => {
        const arc = this.ledger.rows.arcs[id];
        const blueprint = this.blueprintOf(this.ledger.rows.arcs[id]);
        return blueprint ? { id, arc, blueprint } : [];
      });
  }

  /** The promised areas of a thread that have not been entered. */
  private owedBy(arc: Arc): Region[] {
    const sites = this.blueprintOf(arc)?.template.sites.filter(({ promised }) => promised) ?? [];
    return sites
      .flatMap((site) => this.regionFor(arc.quest?.cast, site) ?? [])
      .filter((region) => !this.ledger.tileOf(region)?.entered);
  }

  get owed(): Region[] {
    return this.threads.flatMap((id) => this.owedBy(this.ledger.rows.arcs[id]));
  }

  private envOf({ names, source }: Compiled<Site>, region: Region, cast: Table<Id>): Env {
    const indexOf = (name: Id): number => this.ledger.entity(lookup(cast, name) ?? "")?.index ?? OPEN;
    return names.map((name, slot) => (slot === 0 || name === source.id ? region.things[0].index : indexOf(name)));
  }

  /** The sites that were promised in an area, each with a test of whether the area now meets its needs. */
  promisesIn(region: Region): { place: string; isKept: () => boolean }[] {
    return this.threadsNear(region.at).flatMap(({ arc: { quest }, blueprint }) =>
      blueprint.sites
        .filter(({ source }, i) => i > 0 && source.promised && this.regionFor(quest?.cast, source) === region)
        .map((site) => ({ place: site.place, isKept: () => this.meets(site, region, quest?.cast ?? {}) })),
    );
  }

  private meets(site: Compiled<Site>, region: Region, cast: Table<Id>): boolean {
    return site.needs.every((need) => holds(need, this.envOf(site, region, cast), this.ledger.state));
  }

  /** Makes a site's things and facts, and answers with the cast that that comes to. */
  private settle(
    id: Id,
    { arc }: Blueprint,
    site: Compiled<Site>,
    region: Region,
    env: Env,
    cast: Table<Id>,
  ): Table<Id> | undefined {
    const { entities } = this.ledger.world;
    const label = `The quest “${arc.label}” calls for it.`;
    // A promised area has no terrain yet, so nothing that it needs can be given as a reason.
    const pattern = this.ledger.tileOf(region)?.entered ? site : { ...site, needs: [] };
    const because = pattern === site ? [] : [existence(region.things[0])];
    if (!this.history.apply(pattern, region, env, { label, quest: id, because }, true)) return undefined;
    return {
      ...cast,
      ...Object.fromEntries(site.names.flatMap((name, slot) => (slot > 0 ? [[name, entities[env[slot]].id]] : []))),
    };
  }

  /** Sets aside an undefined area that can be made to meet a site's needs. */
  private promise(
    id: Id,
    blueprint: Blueprint,
    site: Compiled<Site>,
    opening: Region,
    cast: Table<Id>,
  ): Table<Id> | undefined {
    const { ledger, terrain } = this;
    const { kind, within = USUAL_REACH } = site.source;
    const isSpare = (at: Cell): boolean => {
      const known = ledger.regions.get(tagOf(at));
      if (terrain.isRemoved(at)) return false;
      if (!known) return terrain.isFree(at);
      return (
        !ledger.tileOf(known)?.entered &&
        !ledger.reserved.has(known.id) &&
        !Object.values(cast).includes(known.id) &&
        terrain.isOfKind(terrain.kindOf(known), kind)
      );
    };
    const cells = shuffled(
      cellsAround(opening.at, within).filter(isSpare),
      ledger.stream(opening.at, site.place),
      (at) => (ledger.regions.has(tagOf(at)) ? 3 : 1),
    );
    let barren = 0;
    const tryCell = (at: Cell): Table<Id> | undefined => {
      const region = terrain.extend(opening, at, kind, id);
      if (region instanceof InputError) return undefined;
      ledger.focus(region);
      let canBeKept = site.needs.length === 0;
      for (let variant = 0; variant < TRIES && !canBeKept; variant++)
        ledger.attempt(() => {
          terrain.furnish(region, variant);
          canBeKept = this.meets(site, region, cast);
          return undefined;
        });
      if (!canBeKept) barren++;
      return canBeKept ? this.settle(id, blueprint, site, region, this.envOf(site, region, cast), cast) : undefined;
    };
    for (const at of cells.slice(0, MOST_CELLS)) {
      const grown = ledger.attempt(() => tryCell(at));
      ledger.focus(opening);
      if (grown) return grown;
      if (barren === MOST_BARREN) break;
    }
    this.refusal = {
      place: site.place,
      reason: `No area within ${within} of the first could be made to fit the site "${site.source.id}".`,
      depth: 1,
    };
    return undefined;
  }

  /** Writes the thread's arc for this cast, if the planner can prove it. */
  private offer(id: Id, blueprint: Blueprint, cast: Table<Id>): boolean {
    const { ledger, prover } = this;
    const { template, sites } = blueprint;
    const { player, entities, builtIn } = ledger.world;
    const known = lookup(ledger.rows.arcs, id);
    const opening = this.regionFor(cast, template.sites[0]);
    if (!opening) return false;
    const steps = Object.fromEntries(
      template.sites.map((site) => [site.id, stepsBetween(opening.at, this.regionFor(cast, site)?.at ?? opening.at)]),
    );
    const arrival =
      player === undefined || !builtIn.location
        ? undefined
        : { fact: builtIn.location.id, player: entities[player].id };
    const names = Object.keys(cast);
    const say = wordsFor(
      ledger,
      { names, place: sites[0].place },
      names.map((name) => ledger.entity(cast[name])?.index ?? OPEN),
      ledger.stream(opening.at, id),
    );
    const arc: Arc = {
      ...instanceOf(ledger.project, blueprint.arc, template, { cast, steps, arrival }),
      label:
        known?.label ??
        capitalise(template.title ? say(template.title) : `${blueprint.arc.label}, in ${opening.things[0].label}`),
      order: known?.order ?? this.order + 1,
      quest: { template: blueprint.id, cast },
    };
    this.ground.settle();
    const proved = prover.prove(id, arc, (whole) => this.rivalsOf(id, whole));
    if (!proved)
      this.refusal = {
        place: `arcs.${blueprint.id}`,
        reason: "The planner found no way to finish it, by itself or alongside the open threads.",
        depth: 2,
      };
    else ledger.put("arcs", id, proved);
    return proved !== undefined;
  }

  /** The threads that share someone or something with it, and the open ones, where either changes the world at large. */
  private rivalsOf(id: Id, arc: Arc): Id[] {
    const { ledger, prover } = this;
    const own = castIn(arc).filter((name) => !ledger.entity(name)?.area?.tile && ledger.regionOf(ledger.entity(name)));
    const open = this.threads
      .slice(-4 * MOST_OPEN_RIVALS)
      .filter((other) => this.owedBy(ledger.rows.arcs[other]).length > 0)
      .slice(-MOST_OPEN_RIVALS);
    const isWide = prover.reachesEverywhere(arc);
    const rivals = [
      ...own.flatMap((name) => ledger.reserved.get(name) ?? []),
      ...open.filter((other) => isWide || prover.reachesEverywhere(ledger.rows.arcs[other])),
    ];
    return [...new Set(rivals)].filter((other) => other !== id).sort();
  }

  /** Tries a site's casts in an area, and for each, what is to follow from it. */
  private trySite(
    id: Id,
    blueprint: Blueprint,
    site: Compiled<Site>,
    region: Region,
    cast: Table<Id>,
    then: (cast: Table<Id>) => boolean,
  ): boolean {
    const { ledger, terrain } = this;
    const casts = terrain.isOfKind(terrain.kindOf(region), site.source.kind)
      ? this.history.casts(site, region, this.envOf(site, region, cast))
      : [];
    return shuffled(casts, ledger.stream(region.at, `casts ${site.place}`))
      .slice(0, MOST_CASTS)
      .some((env) =>
        ledger.attempt(() => {
          const grown = this.settle(id, blueprint, site, region, env, cast);
          return grown && then(grown);
        }),
      );
  }

  /** Takes up the sites that were waiting for an area like this. True if any thread goes on here. */
  continueIn(region: Region, only?: Id): boolean {
    let goesOn = false;
    for (const { id, arc, blueprint } of this.threadsNear(region.at).filter((each) => (only ?? each.id) === each.id)) {
      const opening = this.regionFor(arc.quest?.cast, blueprint.template.sites[0]);
      for (const site of blueprint.sites.slice(1)) {
        const { source } = site;
        const { quest } = this.ledger.rows.arcs[id];
        const isWaiting =
          !source.promised &&
          !lookup(quest?.cast, source.id) &&
          opening &&
          stepsBetween(opening.at, region.at) <= (source.within ?? USUAL_REACH);
        if (!isWaiting || !quest || this.ledger.isEdited(this.ledger.rows.arcs[id])) continue;
        if (!this.trySite(id, blueprint, site, region, quest.cast, (cast) => this.offer(id, blueprint, cast))) continue;
        this.enrol(id, this.ledger.rows.arcs[id]);
        goesOn = true;
      }
    }
    return goesOn;
  }

  /** Begins the first of these that fits. `room` is how many areas it may promise. */
  begin(region: Region, blueprints: Blueprint[], room: number): boolean {
    const { ledger } = this;
    const entered = ledger.tileOf(region)?.entered ?? 0;
    const weightOf = ({ id }: Blueprint): number =>
      Math.max(1, Math.min(LONG_AGO, entered - (this.lastUsed.get(id) ?? -Infinity))) ** 2;
    for (const blueprint of shuffled(blueprints, ledger.stream(region.at, "quests"), weightOf)) {
      const [opening, ...later] = blueprint.sites;
      const promised = later.filter(({ source }) => source.promised);
      const id = freeId(`${blueprint.id}-${tagOf(region.at)}`, (taken) => Object.hasOwn(ledger.rows.arcs, taken));
      const withPromises = (cast: Table<Id>): boolean => {
        const whole = promised.reduce<Table<Id> | undefined>(
          (so, site) => so && this.promise(id, blueprint, site, region, so),
          cast,
        );
        return whole !== undefined && this.offer(id, blueprint, whole);
      };
      this.refusal = {
        place: opening.place,
        reason: `No area could be made that meets the needs of the site "${opening.source.id}".`,
        depth: 0,
      };
      if (promised.length > room || !this.trySite(id, blueprint, opening, region, {}, withPromises)) continue;
      this.order++;
      this.enrol(id, ledger.rows.arcs[id]);
      this.continueIn(region, id);
      return true;
    }
    return false;
  }
}
