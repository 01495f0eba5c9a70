import { checkGrammar, Expander } from "../generation/grammar";
import { compileRule, compileSites } from "../generation/patterns";
import { ANY_BIOME, readTerrain } from "../generation/terrain";
import { reporting, resolveAssignment, resolveKind, scopeOf } from "../logic/resolve";
import { statementOf } from "../logic/start";
import type { Setting } from "../logic/world";
import { biomesOf, HERE, type Pattern } from "../model/generation";
import { lookup, rows } from "../model/ids";
import { ancestry } from "../model/kinds";
import type { Problem } from "../model/problem";
import type { Project } from "../model/project";
import { seeded } from "../structures/random";

const textsOf = (place: string, { reason, makes = [] }: Pattern): [string, string][] => [
  [`${place}.reason`, reason ?? ""],
  ...makes.map(({ label = "" }, i): [string, string] => [`${place}.makes[${i}].label`, label]),
];

/** A hand edit can put two biomes side by side that generating never would. */
function brokenAdjacency({ areas, passages, kinds, generation }: Project): Problem[] {
  return rows(passages).flatMap(([, { between }]) => {
    const [one, other] = between.map((id) => lookup(areas, id));
    if (!one?.tile || !other?.tile) return [];
    const [mine, theirs] = [one, other].map(({ kind }) => ancestry(kinds, kind));
    const isBroken = generation?.apart?.some(
      ([a, b]) => (mine.includes(a) && theirs.includes(b)) || (mine.includes(b) && theirs.includes(a)),
    );
    const message = `It lies beside ${other.label}, against an adjacency rule.`;
    return isBroken ? [{ severity: "warning" as const, place: `areas.${between[0]}.kind`, message }] : [];
  });
}

const TERRAINS_TRIED = 40;

/** The first fault in some of each biome's terrains, and in some of the biomes that the grammar gives. */
function checkTerrain(project: Project, setting: Setting): Problem[] {
  const { grammar = {}, kinds } = project;
  const biomes = biomesOf(project);
  const problems = new Array<Problem>();
  const requireKind = (kind: string): unknown => resolveKind(kind, setting);
  function readStatements(text: string): void {
    for (const statement of readTerrain(text))
      if ("fact" in statement) resolveAssignment(statementOf(statement), scopeOf(setting, [{ id: HERE }]));
      else requireKind(statement.kind);
  }
  const choosers = biomes.length > 0 ? [ANY_BIOME, ...biomes.map((id) => `${id}-neighbour`)] : [];
  for (const symbol of [...choosers, ...biomes].filter((each) => lookup(grammar, each)))
    reporting(problems, `grammar.${symbol}`, () => {
      const expander = new Expander(grammar, seeded(0, symbol));
      for (const text of new Set(Array.from({ length: TERRAINS_TRIED }, () => expander.expand(`#${symbol}#`))))
        if (lookup(kinds, symbol) && !choosers.includes(symbol)) readStatements(text);
        else requireKind(text.trim().toLowerCase());
    });
  return problems;
}

export function checkGeneration(project: Project, setting: Setting): Problem[] {
  const problems = brokenAdjacency(project);
  const texts = new Array<[string, string]>();
  for (const [id, rule] of rows(project.history)) {
    compileRule(setting, id, rule, problems);
    texts.push(...textsOf(`history.${id}`, rule), [`history.${id}.hint`, rule.hint?.text ?? ""]);
  }
  for (const [id, { lines = [] }] of rows(project.events))
    texts.push(...lines.map(({ text }, i): [string, string] => [`events.${id}.lines[${i}]`, text]));
  for (const [id, { template }] of rows(project.arcs)) {
    for (const { place, source } of template ? compileSites(setting, id, template, problems) : [])
      texts.push(...textsOf(place, source));
    if (template?.title) texts.push([`arcs.${id}.template.title`, template.title]);
  }
  for (const [i, pair] of (project.generation?.apart ?? []).entries())
    for (const kind of pair.filter((id) => !lookup(project.kinds, id)))
      problems.push({
        severity: "error",
        place: `generation.apart[${i}]`,
        message: `There is no kind called "${kind}".`,
      });
  const faults = checkGrammar(project.grammar ?? {}, texts);
  return [
    ...problems,
    ...faults,
    ...(faults.some(({ severity }) => severity === "error") ? [] : checkTerrain(project, setting)),
  ];
}
