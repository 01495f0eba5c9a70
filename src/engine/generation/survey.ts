/** What the rules come to over many seeds. */
import { biomesOf, type GenerationSettings } from "../model/generation";
import { type Id, rows, type Table } from "../model/ids";
import type { Project } from "../model/project";
import { Generator } from "./generator";
import { withoutMap } from "./regenerate";
import { Storyteller } from "./why";

/** How often each biome was entered, each template used, and each rule fired. What never was has a 0. */
export interface Survey {
  seeds: number;
  biomes: Table<number>;
  quests: Table<number>;
  rules: Table<number>;
}

/** Asks "why?" of everything, and again of each answer, until no backstory is left to tell. */
export function withBackstories(project: Project): Project {
  const teller = new Storyteller(project);
  const causes = { ...project.causes };
  const statements = rows(causes).flatMap(([, { gives }]) => gives);
  for (const statement of statements) {
    const deeper = teller.deepen(statement);
    if (deeper) statements.push(...(causes[deeper.id] = deeper.cause).gives);
  }
  return { ...project, causes };
}

/** Without a number of areas, it is the first alone, with whatever that promises left under the fog. */
export function generateWorld(project: Project, settings: Partial<GenerationSettings>, areas?: number): Project {
  const generator = new Generator({ ...project, generation: { ...project.generation, ...settings } });
  if (areas === undefined) generator.enter(generator.origin);
  else generator.explore(areas);
  return generator.finish();
}

export function survey(project: Project, seeds: number, areas: number, onSeed?: (done: number) => unknown): Survey {
  const zeros = (ids: Id[]): Table<number> => Object.fromEntries(ids.map((id) => [id, 0]));
  const templates = rows(project.arcs).flatMap(([id, { template }]) => (template ? id : []));
  const found = {
    seeds,
    biomes: zeros(biomesOf(project)),
    quests: zeros(templates),
    rules: zeros(Object.keys(project.history)),
  };
  function count(table: Table<number>, id: Id | undefined): void {
    if (id !== undefined) table[id] = (Object.hasOwn(table, id) ? table[id] : 0) + 1;
  }
  const blank = withoutMap(project);
  for (let seed = 1; seed <= seeds; seed++) {
    const made = withBackstories(generateWorld(blank, { seed }, areas));
    for (const { kind, tile } of Object.values(made.areas)) if (tile?.entered) count(found.biomes, kind);
    for (const { quest } of Object.values(made.arcs)) count(found.quests, quest?.template);
    for (const { rule } of Object.values(made.causes)) count(found.rules, rule);
    onSeed?.(seed);
  }
  return found;
}
