/** Has the planner prove a quest, in a slice of the world: its cast, and the areas between them. */
import { referencesOf } from "../editing/usages";
import { compileWorld } from "../logic/compile";
import type { Formula } from "../logic/formula";
import type { State } from "../logic/state";
import type { Entity, World } from "../logic/world";
import { authoredPart, cardsOf, fullCast } from "../model/arcs";
import { type Id, lookup, type Table } from "../model/ids";
import type { Arc, Area, Passage, Project, WorldObject } from "../model/project";
import type { Ref } from "../model/tables";
import { Analysis, canBePlayed, reachOf } from "../story/analysis";
import { completeArc } from "../story/complete";
import { flowOf, worldFrom } from "../story/flow";
import { stateOn } from "../story/walk";
import { cellsBetween, SIDES, tagOf } from "./cells";
import type { Ledger, Region } from "./ledger";
import { readStatement } from "./statements";

/** A quest that takes more work than this to prove is not offered. */
const MOST_WORK = 3e7;

export function castIn(arc: Arc): Id[] {
  const castings = cardsOf(arc).flatMap((card) => [fullCast(card), ...(card.moves ?? []).map(({ cast }) => cast)]);
  return [...new Set([arc.quest?.cast ?? {}, ...castings].flatMap((cast) => Object.values(cast)))];
}

/** The kinds of which some event asks whether there is any. Whatever is of them stays in a slice. */
function countedKinds({ operators, predicates }: World): Set<number>[] {
  const found = new Set<Set<number>>();
  function walk(formula: Formula): void {
    if ("domain" in formula && formula.op !== "is") found.add(formula.domain.has);
    if ("of" in formula) walk(formula.of);
    if ("parts" in formula) formula.parts.forEach(walk);
  }
  for (const { needs } of operators.values()) needs.forEach(walk);
  for (const { definition, fact } of predicates) if (definition && !fact.builtIn) walk(definition);
  return [...found];
}

export class Prover {
  private readonly counted: Set<number>[];

  constructor(private readonly ledger: Ledger) {
    this.counted = countedKinds(ledger.world);
  }

  /** The areas on a shortest way through the map, among those that exist. */
  private wayBetween(from: Region, to: Region): Region[] {
    const { regions } = this.ledger;
    const direct = cellsBetween(from.at, to.at).flatMap((at) => regions.get(tagOf(at)) ?? []);
    if (direct.length === cellsBetween(from.at, to.at).length) return direct;
    const ways = new Map([[from, new Array<Region>()]]);
    for (const [{ at }, way] of ways) {
      if (way.at(-1) === to) return way;
      for (const next of SIDES.flatMap(([east, south]) => regions.get(tagOf([at[0] + east, at[1] + south])) ?? []))
        if (!ways.has(next)) ways.set(next, [...way, next]);
    }
    return [to];
  }

  private sliceFor(arcs: Arc[]): World {
    const { ledger } = this;
    const { rows, world, state, project } = ledger;
    const regions = new Set<Region>();
    const kept = new Set<Entity>(ledger.everywhere);
    for (const arc of arcs) {
      const cast = castIn(arc).flatMap((id) => ledger.entity(id) ?? []);
      const [first, ...others] = new Set(cast.flatMap((entity) => ledger.regionOf(entity) ?? []));
      for (const region of [first, ...others.flatMap((other) => this.wayBetween(first, other))]) regions.add(region);
      for (const entity of cast) kept.add(entity);
    }
    const named = new Set([...kept].map(({ id }) => id));
    const { carrying, location } = world.builtIn;
    for (const thing of [...regions].flatMap(({ things }) => things)) {
      const isHolder = (text: string): boolean => {
        const { fact } = readStatement(text);
        return fact !== undefined && fact.fact === carrying?.id && named.has(fact.args[0]);
      };
      if (
        thing.area?.tile ||
        this.counted.some((kind) => kind.has(thing.index)) ||
        ledger.rowOf(thing).facts?.some(isHolder)
      )
        kept.add(thing);
    }
    const areas: Table<Area> = {};
    const objects: Table<WorldObject> = {};
    const passages: Table<Passage> = {};
    for (const entity of kept) {
      const place = entity.area
        ? ledger.entity(rows.areas[entity.id].parent ?? "")
        : location && ledger.regionOf(entity) && world.entities[state.occupant(location, [entity.index, 0])?.[1] ?? -1];
      const doors = (ledger.passagesOf.get(entity.id) ?? []).map((id) => ledger.entity(rows.passages[id].door ?? ""));
      for (const each of [place, ...doors]) if (each) kept.add(each);
    }
    const ids = new Set([...kept].map(({ id }) => id));
    for (const { id, area } of kept) {
      const row = area ? rows.areas[id] : rows.objects[id];
      const facts = row.facts?.filter((text) => readStatement(text).names.every((name) => ids.has(name)));
      if ("outline" in row) areas[id] = { ...row, facts };
      else objects[id] = { ...row, facts };
      for (const name of ledger.passagesOf.get(id) ?? [])
        if (rows.passages[name].between.every((end) => ids.has(end))) passages[name] = rows.passages[name];
    }
    const rules = Object.fromEntries(Object.entries(project.rules).filter(([, { arc }]) => arc === undefined));
    return compileWorld({
      ...project,
      ...this.doingsFor([...kept], arcs),
      areas,
      objects,
      passages,
      flags: ledger.flags,
      rules,
    });
  }

  /** The events that these could take part in or that are named, with the affordances that those call. */
  private doingsFor(entities: Entity[], arcs: Arc[]): Pick<Project, "events" | "affordances"> {
    const { project, world } = this.ledger;
    const named = [
      ...arcs.flatMap(cardsOf).flatMap((card) => [card, ...(card.moves ?? [])].flatMap(({ event }) => event ?? [])),
      ...Object.values(project.rules).flatMap((rule) => ("avoid" in rule ? rule.avoid : [])),
    ];
    const isPossible = (id: Id): boolean =>
      world.operators.get(id)?.roles.every(({ domain }) => entities.some(({ index }) => domain.has.has(index))) ?? true;
    const events = Object.keys(project.events).filter((id) => named.includes(id) || isPossible(id));
    const called = new Set<Id>();
    function addCalls(ref: Ref): void {
      const ids = referencesOf(project, ref).flatMap(({ table, id }) => (table === "affordances" ? id : []));
      for (const id of ids.filter((each) => !called.has(each))) {
        called.add(id);
        addCalls({ table: "affordances", id });
      }
    }
    for (const id of events) addCalls({ table: "events", id });
    const picked = <T>(table: Table<T>, ids: Id[]): Table<T> => Object.fromEntries(ids.map((id) => [id, table[id]]));
    return { events: picked(project.events, events), affordances: picked(project.affordances, [...called]) };
  }

  private complete(world: World, id: Id, arc: Arc): Arc | undefined {
    let reports = 0;
    const answer = completeArc(world, id, arc, { onProgress: () => ++reports * 200_000 > MOST_WORK, isBrief: true });
    return answer.status === "complete" ? answer.arc : undefined;
  }

  /** The states in which an arc can be over. */
  private endsOf(world: World, id: Id, arc: Arc): State[] {
    const analysis = new Analysis(world, flowOf(world, id, arc), { concern: "everything" });
    const { flow, passings, space } = analysis;
    return flow.stops.flatMap(({ ways }, row) => {
      const { passed, onward = [] } = passings[row] ?? {};
      const ends =
        ways.length === 0
          ? [passed]
          : [...onward].flatMap(([{ to }, states]) => (to >= flow.stops.length ? states : []));
      const at = ways.length === 0 ? row : flow.stops.length;
      const singles = ends
        .flatMap((states) => (states ? space.singles(states) : []))
        .filter((each) => reachOf(analysis, row, each) === "reached");
      return singles.map((each) =>
        stateOn(
          flow,
          analysis.routeTo(at, each).filter((visit) => visit.row < flow.stops.length),
        ),
      );
    });
  }

  /** Whichever way one quest ends, the other can be finished afterwards: as it stands, or once it has been repaired. */
  private follows(world: World, first: [Id, Arc], [id, arc]: [Id, Arc]): boolean {
    return this.endsOf(world, ...first).every((end) => {
      const later = worldFrom(world, end);
      return canBePlayed(later, id, arc) || this.complete(later, id, authoredPart(arc)) !== undefined;
    });
  }

  /** It changes something other than the player's place, in which nothing generated takes part. */
  reachesEverywhere(arc: Arc): boolean {
    const { world, everywhere } = this.ledger;
    return cardsOf(arc).some((card) => {
      const { roles = [], effects = [] } = world.operators.get(card.event ?? "") ?? {};
      const isShared = (term: number): boolean =>
        term >= 0 || everywhere.some(({ id }) => id === lookup(fullCast(card), roles[~term]?.id ?? ""));
      return effects.some(
        ({ predicate, args, each }) =>
          predicate !== world.builtIn.location && (each.length > 0 || args.every(isShared)),
      );
    });
  }

  /** The arc with all that it needs, if it can be finished by itself, and both before and after each of its rivals. */
  prove(id: Id, arc: Arc, rivalsOf: (proved: Arc) => Id[]): Arc | undefined {
    const proved = this.complete(this.sliceFor([arc]), id, arc);
    const isCompatible = (rival: Id): boolean => {
      const own: [Id, Arc] = [id, proved ?? arc];
      const other: [Id, Arc] = [rival, this.ledger.rows.arcs[rival]];
      const world = this.sliceFor([own[1], other[1]]);
      return this.follows(world, own, other) && this.follows(world, other, own);
    };
    return proved && rivalsOf(proved).every(isCompatible) ? proved : undefined;
  }
}
