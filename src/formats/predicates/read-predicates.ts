/** Adds facts written as `predicate(a, b);` to a project, with whatever areas, things, kinds and facts they name. */
import { renameRows } from "../../engine/editing/references";
import { cellsAround, tagOf } from "../../engine/generation/cells";
import { Ground } from "../../engine/generation/ground";
import { Ledger, type Region } from "../../engine/generation/ledger";
import { Terrain } from "../../engine/generation/terrain";
import { capitalise } from "../../engine/logic/describe";
import type { Entity } from "../../engine/logic/world";
import type { Cell } from "../../engine/model/generation";
import { type Id, idFromLabel, lookup, rows } from "../../engine/model/ids";
import { LIMITS } from "../../engine/model/limits";
import { InputError, lineAndColumn } from "../../engine/model/problem";
import type { Project } from "../../engine/model/project";
import { entityRef, type Ref, type RowChange, rowAt, withRows } from "../../engine/model/tables";
import { refuseLostLetters } from "../text";

interface Statement {
  name: Id;
  args: Id[];
  place: () => string;
}

const MOST_STATEMENTS = 50_000;
const THING = "thing";
const LAYOUT = { "is-area": 1, "is-undefined": 1, "has-biome": 2, "is-connected": 2, contains: 2, "has-feature": 2 };

const wordsOf = (id: Id): string => id.replaceAll("-", " ");

function statementsIn(source: string): Statement[] {
  const text = source.replace(/(%|\/\/|#).*/g, (comment) => " ".repeat(comment.length));
  refuseLostLetters(text);
  const next = /[\s;.]*(?:$|([\p{L}\p{N}_-]+)\s*\(([^();]*)\))/uy;
  const found = new Array<Statement>();
  for (let at = 0; at < text.length; at = next.lastIndex) {
    const start = at + text.slice(at, at + 1000).search(/[^\s;.]|$/);
    const match = next.exec(text);
    const place = (): string => lineAndColumn(text, start);
    if (!match) throw new InputError("Expected a fact such as hasBiome(Area0, forest);", place());
    if (match[1] === undefined) break;
    const args =
      match[2].trim() === ""
        ? []
        : match[2].split(",").map((arg) => (/^\s*-\d+\s*$/.test(arg) ? arg.trim() : idFromLabel(arg, "")));
    if (args.includes("")) throw new InputError("One of its participants has no name.", place());
    const name = idFromLabel(match[1].replace(/(\p{Ll})(\p{Lu})/gu, "$1-$2").replaceAll("_", "-"), "fact");
    if (found.push({ name, args, place }) > MOST_STATEMENTS)
      throw new InputError(`A file may have at most ${MOST_STATEMENTS} facts.`, place());
  }
  if (found.length === 0) throw new InputError("There are no facts in it.");
  return found;
}

/** A name in another letter case, such as ISAREA, has lost the breaks between its words. */
function respelt({ facts, kinds }: Project, statements: Statement[]): Statement[] {
  const names = [...Object.keys(kinds).map((id) => `is-${id}`), ...Object.keys(facts), ...Object.keys(LAYOUT)];
  const known = new Map(names.map((name) => [name.replaceAll("-", ""), name]));
  return statements.map((each) =>
    lookup(facts, each.name) ? each : { ...each, name: known.get(each.name) ?? each.name },
  );
}

/** Sorts the statements into the map, the things and the facts, and adds the kinds and facts that the project lacks. */
class Outline {
  readonly biomes = new Map<Id, Id>();
  readonly things = new Map<Id, Id>();
  readonly hosts = new Map<Id, Id>();
  readonly facts: Statement[] = [];
  readonly project: Project;

  constructor(
    start: Project,
    readonly all: Statement[],
  ) {
    const kinds = { ...start.kinds };
    const facts = { ...start.facts };
    const place = rows(facts).find(([, { builtIn }]) => builtIn === "location")?.[1].roles?.[1]?.kind;
    const isNew = (id: Id): boolean => !rowAt(start, entityRef(start, id));
    function kind(id: Id, parent?: Id): Id {
      if (!lookup(kinds, id))
        kinds[id] = { label: capitalise(wordsOf(id)), ...(parent !== undefined && { parents: [parent] }) };
      return id;
    }
    for (const statement of all) {
      const { name, args } = statement;
      const [first, second] = args;
      const wanted =
        lookup(LAYOUT, name) ??
        (lookup(facts, name) && (facts[name].roles?.length ?? 0) + Number(Boolean(facts[name].counter)));
      if (wanted !== undefined && wanted !== args.length)
        throw new InputError(
          `It takes ${wanted} participant${wanted === 1 ? "" : "s"}, not ${args.length}.`,
          statement.place(),
        );
      if (name === "has-biome") this.biomes.set(first, kind(second, place));
      else if (name === "has-feature") {
        this.things.set(`${first}-${second}`, kind(second));
        this.hosts.set(`${first}-${second}`, first);
      } else if (name === "contains") this.hosts.set(second, first);
      else if (lookup(LAYOUT, name)) for (const id of args) this.biomes.set(id, this.biomes.get(id) ?? "");
      else if (/^is-./.test(name) && args.length === 1 && !lookup(facts, name))
        this.things.set(first, kind(name.slice(3)));
      else {
        const roles = args.map((_, i) => ({ id: String.fromCharCode(97 + (i % 26)).repeat(1 + i / 26) }));
        const [subject = "", ...others] = roles.map(({ id }) => `{${id}}`);
        if (!lookup(facts, name))
          facts[name] = { sentence: `${subject} ${wordsOf(name)} ${others.join(", ")}`.trim(), roles };
        this.facts.push(statement);
      }
    }
    const named = this.facts.flatMap(({ name, args }) => (facts[name].counter ? args.slice(0, -1) : args));
    for (const id of [...named, ...this.hosts.keys(), ...this.hosts.values()])
      if (!this.things.has(id) && !this.biomes.has(id)) this.things.set(id, isNew(id) ? kind(THING) : THING);
    for (const [id, biome] of this.biomes) this.biomes.set(id, biome || (isNew(id) ? kind("land", place) : ""));
    for (const table of [this.biomes, this.things])
      for (const id of table.keys()) if (!isNew(id) || (table === this.things && this.biomes.has(id))) table.delete(id);
    if (this.biomes.size > LIMITS.generatedAreas)
      throw new InputError(`A world may have at most ${LIMITS.generatedAreas} generated areas.`);
    this.project = { ...start, kinds, facts };
  }
}

/** Connected areas lie side by side where the grid allows. What is imported counts as made by hand. */
export function importPredicates(start: Project, text: string): Project {
  const { project, all, biomes, things, hosts, facts } = new Outline(start, respelt(start, statementsIn(text)));
  const ledger = new Ledger(project);
  const ground = new Ground(ledger);
  const terrain = new Terrain(ledger, ground);
  const made = new Map<Id, Entity>();
  const entityOf = (id: Id): Entity | undefined =>
    biomes.has(id) || things.has(id) ? made.get(id) : ledger.entity(id);
  const links = new Map<Id, Id[]>();
  for (const { args } of all.filter(({ name }) => name === "is-connected"))
    for (const [a, b] of [args, args.toReversed()]) links.set(a, [...(links.get(a) ?? []), b]);
  const undefinedAreas = new Set(all.flatMap(({ name, args }) => (name === "is-undefined" ? args : [])));
  let step = Math.max(0, ...Object.values(project.areas).map(({ tile }) => tile?.entered ?? 0));
  function addArea(id: Id, near: Cell): void {
    const [, across, column, down, row] = /-([ew])(\d+)([ns])(\d+)$/.exec(id) ?? [];
    const own: Cell[] = across
      ? [[Number(column) * (across === "w" ? -1 : 1), Number(row) * (down === "n" ? -1 : 1)]]
      : [];
    const isFree = (cell: Cell): boolean => !ledger.regions.has(tagOf(cell)) && terrain.isFree(cell);
    let at = own.find(isFree);
    for (let steps = 1; !at; steps *= 2) at = cellsAround(near, steps).find(isFree);
    const [area] = terrain.addStub(at, biomes.get(id) ?? "").things;
    ledger.revise(area, { label: wordsOf(id), tile: { at, entered: undefinedAreas.has(id) ? undefined : ++step } });
    made.set(id, area);
  }
  for (const first of [...links.keys()].filter((id) => !biomes.has(id)).concat([...biomes.keys()])) {
    if (biomes.has(first) && !made.has(first)) addArea(first, [0, 0]);
    for (const queue = [first]; queue.length > 0;) {
      const id = queue.shift() ?? "";
      for (const other of (links.get(id) ?? []).filter((each) => biomes.has(each) && !made.has(each))) {
        if (!made.has(other)) addArea(other, ledger.regionOf(entityOf(id))?.at ?? [0, 0]);
        queue.push(other);
      }
    }
  }
  function addThing(id: Id, within: Set<Id>): Entity | undefined {
    if (!things.has(id) || made.has(id) || within.has(id) || within.size > LIMITS.nesting) return entityOf(id);
    const host = hosts.has(id) ? addThing(hosts.get(id) ?? "", within.add(id)) : undefined;
    const region: Region | undefined = ledger.regionOf(host);
    const kind: Id = things.get(id) ?? THING;
    const areas = region && host ? [...(host.area ? [host] : []), region.things[0]] : [];
    const placed = areas.reduce<Entity | undefined>(
      (found, area) => found ?? (region && ground.make(region, { kind }, wordsOf(id), area)),
      undefined,
    );
    return made
      .set(id, placed ?? ledger.add(id, { label: wordsOf(id), kind }, { id: "", at: [0, 0], things: [] }))
      .get(id);
  }
  for (const id of things.keys()) addThing(id, new Set());
  for (const { name, args, place } of facts) {
    const isCounter = project.facts[name].counter !== undefined;
    const names = (isCounter ? args.slice(0, -1) : args).map((id) => entityOf(id)?.id ?? id);
    const fact = { fact: name, args: names, value: isCounter ? Number(args.at(-1)) : true };
    try {
      if (Number.isNaN(fact.value))
        throw new InputError(`"${name}" is a number, so that comes as its last participant.`);
      if (!ledger.holds(fact) && !ledger.assert(fact))
        throw new InputError("It contradicts what the world already says, or a quest that has been proved.");
    } catch (error) {
      throw error instanceof InputError ? new InputError(error.reason, place()) : error;
    }
  }
  ground.settle();
  const whole = { ...ledger.finish(), causes: project.causes };
  const byHand = [...made.values()].map(({ id, area }): RowChange =>
    area
      ? { table: "areas", id, row: { ...whole.areas[id], generated: undefined } }
      : { table: "objects", id, row: { ...whole.objects[id], generated: undefined } },
  );
  const renames = [...made].flatMap(([wanted, { id }]): [Ref, Id][] =>
    id === wanted ? [] : [[entityRef(whole, id), wanted]],
  );
  return renameRows(withRows(whole, byHand), renames);
}
