/**
 * Biomes and their features, by generate and test. The symbol `biome` gives any biome, as the id of a kind. For a biome
 * `forest`, `forest-neighbour` gives one to lie beside it, `forest-name` its name, and `forest` what is in it.
 */
import { capitalise, oneOfKind } from "../logic/describe";
import { parseCondition } from "../logic/parse";
import { type StartingFact, startingFactOf } from "../logic/start";
import { type Cell, type Grammar, HERE, type Making } from "../model/generation";
import { type Id, lookup } from "../model/ids";
import { ancestry, lookOf } from "../model/kinds";
import { LIMITS } from "../model/limits";
import { InputError } from "../model/problem";
import type { Point } from "../model/project";
import { boundsOf } from "../space/geometry";
import { border, cellsBetween, rectangle, SIDES, tagOf, tileId } from "./cells";
import { Expander } from "./grammar";
import type { Ground } from "./ground";
import type { Ledger, Region } from "./ledger";
import { existence } from "./patterns";

export const ANY_BIOME = "biome";
/** How many expansions are tested before a constraint counts as one that cannot be met. */
export const TRIES = 60;

/** The statements of a terrain's text, with `;` after each: `new 3 pine`, `new lake "Still Water"`, or a fact about `here`. */
export function readTerrain(text: string): (Omit<Making, "id"> | StartingFact)[] {
  return (text.match(/("[^"]*"|[^;])+/g) ?? []).flatMap((part): ReturnType<typeof readTerrain> => {
    const statement = part.trim();
    const [, count = "1", kind, label] = /^new\s+(?:(\d+)\s+)?([^\s"]+)(?:\s+"([^"]*)")?$/i.exec(statement) ?? [];
    if (Number(count) > LIMITS.madeAtOnce)
      throw new InputError(`“${statement}” makes more than ${LIMITS.madeAtOnce} things.`);
    if (kind !== undefined) return [{ kind: kind.toLowerCase(), count: Number(count), label }];
    if (statement === "") return [];
    try {
      const fact = startingFactOf(parseCondition(statement));
      if (fact && fact.value !== false) return [fact];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
    throw new InputError(
      `“${statement}” is neither a fact, such as "wooded(here)", nor a new thing, such as "new 3 pine".`,
    );
  });
}

export class Terrain {
  private readonly grammar: Grammar;
  /** The bounds of the areas that were made by hand, which the map keeps off. */
  private readonly taken: ReturnType<typeof boundsOf>[];

  constructor(
    private readonly ledger: Ledger,
    private readonly ground: Ground,
  ) {
    this.grammar = ledger.project.grammar ?? {};
    this.taken = ledger.world.entities.flatMap((entity) =>
      entity.area && !ledger.regionOf(entity) ? boundsOf(entity.area.outline) : [],
    );
  }

  private middleOf = ([column, row]: Cell): Point => [
    column * this.ledger.settings.size,
    row * this.ledger.settings.size,
  ];

  isFree(at: Cell): boolean {
    const middle = this.middleOf(at);
    const half = this.ledger.settings.size / 2;
    const isApart = ({ min, max }: Terrain["taken"][number]): boolean =>
      [0, 1].some((axis) => min[axis] >= middle[axis] + half || max[axis] <= middle[axis] - half);
    return this.taken.every(isApart) && at.every((each) => Math.abs(each) <= LIMITS.generatedAreas);
  }

  /** The author has deleted the area that was there. */
  isRemoved = (at: Cell): boolean => this.ledger.project.removed?.rows?.includes(`areas.${tileId(at)}`) ?? false;

  kindOf = ({ id }: Region): Id => this.ledger.rows.areas[id].kind ?? "";
  isOfKind = (kind: Id, wanted: Id | undefined): boolean =>
    wanted === undefined || ancestry(this.ledger.project.kinds, kind).includes(wanted);

  /** The adjacency rule that keeps a biome out of a cell, if one does. */
  private barTo(at: Cell, kind: Id): number {
    const neighbours = this.ledger
      .around(at, 1)
      .filter((region) => tagOf(region.at) !== tagOf(at))
      .map(this.kindOf);
    return this.ledger.settings.apart.findIndex(([a, b]) =>
      neighbours.some(
        (other) =>
          (this.isOfKind(kind, a) && this.isOfKind(other, b)) || (this.isOfKind(kind, b) && this.isOfKind(other, a)),
      ),
    );
  }

  /** A biome for a cell, beside `from`. Where none of that one's neighbours is allowed, it may be any. */
  biomeFor(at: Cell, from: Region | undefined, wanted: Id | undefined, variant: string): Id | InputError {
    const { ledger, grammar } = this;
    const expander = new Expander(grammar, ledger.stream(at, `biome ${variant}`));
    const near = from && `${this.kindOf(from)}-neighbour`;
    const symbols =
      near !== undefined && lookup(grammar, near) ? [near, ...(wanted === undefined ? [ANY_BIOME] : [])] : [ANY_BIOME];
    if (!lookup(grammar, ANY_BIOME))
      throw new InputError(`There is no symbol called "${ANY_BIOME}", to say which biomes there are.`, "grammar");
    let bar = -1;
    for (const symbol of symbols)
      for (let i = 0; i < TRIES; i++) {
        const kind = expander.expand(`#${symbol}#`).trim().toLowerCase();
        if (!lookup(ledger.project.kinds, kind))
          throw new InputError(`It gave "${kind}" as a biome, but there is no such kind.`, `grammar.${symbol}`);
        if (this.isOfKind(kind, wanted) && (bar = this.barTo(at, kind)) < 0) return kind;
      }
    const [a, b] = ledger.settings.apart.at(bar) ?? [];
    return bar < 0
      ? new InputError(`It never gave the biome "${wanted}".`, `grammar.${symbols[0]}`)
      : new InputError(
          `No biome may lie at ${at.join(", ")}. The last was kept out by the rule that "${a}" is never beside "${b}".`,
          `generation.apart[${bar}]`,
        );
  }

  /** Adds an undefined area, joined to its neighbours. */
  addStub(at: Cell, kind: Id, from?: Region, roll?: number): Region {
    const { ledger } = this;
    const { kinds } = ledger.project;
    const { size } = ledger.settings;
    const symbol = `${kind}-name`;
    const id = ledger.freeId(tileId(at));
    const label = lookup(this.grammar, symbol)
      ? new Expander(this.grammar, ledger.stream(at, `name ${roll ?? 0}`)).expand(`#${symbol}#`)
      : `the ${kinds[kind].label.toLowerCase()}`;
    const outline = rectangle(this.middleOf(at), [size, size]);
    const area = ledger.add(id, { label, kind, outline, color: lookOf(kinds, { kind }).color, tile: { at, roll } });
    const [region, ...neighbours] = ledger.around(at, 1);
    for (const other of neighbours) {
      const sides = [ledger.rows.areas[id], ledger.rows.areas[other.id]];
      ledger.join([id, other.id].sort().join("-to-"), border([id, other.id], sides));
    }
    const [beside] = from?.things ?? [];
    const reason = beside
      ? `${oneOfKind(kinds[kind])} can lie beside ${beside.label}`
      : `the world begins with ${oneOfKind(kinds[kind])}`;
    ledger.addCause(region, { label: capitalise(`${reason}.`), gives: [existence(area)] });
    return region;
  }

  /** The area at a cell, with a chain of undefined ones that leads to it. Only the last has to be of the kind. */
  extend(from: Region, to: Cell, wanted?: Id, variant = ""): Region | InputError {
    let last = from;
    for (const at of cellsBetween(from.at, to)) {
      const known = this.ledger.regions.get(tagOf(at));
      if (!known && !this.isFree(at))
        return new InputError(`The map cannot grow at ${at.join(", ")}, where there are areas made by hand.`);
      const kind = known ? "" : this.biomeFor(at, last, tagOf(at) === tagOf(to) ? wanted : undefined, variant);
      if (kind instanceof InputError) return kind;
      last = known ?? this.addStub(at, kind, last);
    }
    return last;
  }

  addNeighbours(region: Region): void {
    for (const [east, south] of SIDES) {
      const at: Cell = [region.at[0] + east, region.at[1] + south];
      const made = this.isFree(at) ? this.extend(region, at) : undefined;
      if (made instanceof InputError) throw made;
    }
  }

  /** Gives an area one variant of its features and resources. */
  furnish(region: Region, variant: number): void {
    const { ledger, grammar } = this;
    const { kinds } = ledger.project;
    const [area] = region.things;
    const symbol = this.kindOf(region);
    if (!lookup(grammar, symbol)) return;
    const text = new Expander(grammar, ledger.stream(region.at, `terrain ${variant}`)).expand(`#${symbol}#`);
    const label = capitalise(`${area.label} is ${oneOfKind(kinds[symbol])}, and that is how its land lies.`);
    const record = (gives: string[]): unknown => ledger.addCause(region, { label, gives, because: [existence(area)] });
    const things: string[] = [];
    const standing = [...(ledger.standing.get(region.id) ?? [])];
    try {
      for (const statement of readTerrain(text)) {
        if ("fact" in statement) {
          const fact = { ...statement, args: statement.args.map((name) => (name === HERE ? area.id : name)) };
          record(ledger.holds(fact) ? [] : [ledger.assert(fact) ?? []].flat());
          continue;
        }
        const kind = lookup(kinds, statement.kind);
        if (!kind) throw new InputError(`There is no kind called "${statement.kind}".`);
        for (let i = 0; i < (statement.count ?? 1); i++) {
          const kept = standing.indexOf(statement.kind);
          if (kept >= 0) {
            standing.splice(kept, 1);
            continue;
          }
          const thing = this.ground.make(region, statement, statement.label ?? `the ${kind.label.toLowerCase()}`, area);
          if (thing) things.push(existence(thing));
        }
      }
    } catch (error) {
      throw error instanceof InputError ? new InputError(error.reason, `grammar.${symbol}`) : error;
    }
    record(things);
  }
}
