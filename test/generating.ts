/** Generates worlds, and lists whatever is wrong with one. It reads the finished project alone, and none of the generator. */
import { checkProject } from "../src/engine/checks/check";
import { Generator } from "../src/engine/generation/generator";
import { compileWorld } from "../src/engine/logic/compile";
import { ancestry } from "../src/engine/model/kinds";
import { reviewArc } from "../src/engine/story/review";

export function generated(project, seed, areas, settings = {}) {
  const generator = new Generator({ ...project, generation: { ...project.generation, seed, ...settings } });
  generator.explore(areas);
  return generator.finish();
}

export const tilesOf = (project) => Object.entries(project.areas).filter(([, { tile }]) => tile);
export const questsOf = (project) => Object.entries(project.arcs).filter(([, { quest }]) => quest);

function adjacency(project) {
  const kinds = new Map(tilesOf(project).map(([, { kind, tile }]) => [`${tile.at}`, ancestry(project.kinds, kind)]));
  return tilesOf(project).flatMap(([id, { tile }]) =>
    [
      [1, 0],
      [0, 1],
      [-1, 0],
      [0, -1],
    ].flatMap(([x, y]) => {
      const own = kinds.get(`${tile.at}`);
      const other = kinds.get(`${[tile.at[0] + x, tile.at[1] + y]}`);
      if (!other) return tile.entered ? `${id} lacks a neighbour` : [];
      return project.generation.apart.some(([a, b]) => own.includes(a) && other.includes(b))
        ? `${id} breaks an adjacency rule`
        : [];
    }),
  );
}

function promises(project, isFinished) {
  return questsOf(project).flatMap(([id, { quest }]) => {
    const [first, ...later] = project.arcs[quest.template].template.sites;
    const from = project.areas[quest.cast[first.id]].tile.at;
    return later.flatMap(({ id: site, promised, kind, within = 3, makes = [] }) => {
      const area = project.areas[quest.cast[site]];
      if (!area) return promised ? `${id} has no ${site}` : [];
      const isRight =
        Math.abs(area.tile.at[0] - from[0]) + Math.abs(area.tile.at[1] - from[1]) <= within &&
        (!kind || ancestry(project.kinds, area.kind).includes(kind)) &&
        (area.tile.entered || !isFinished) &&
        makes.every(
          (making) =>
            (project.areas[quest.cast[making.id]] ?? project.objects[quest.cast[making.id]])?.kind === making.kind,
        );
      return isRight ? [] : `${id} did not get its ${site}`;
    });
  });
}

/** Every thing and fact has a cause, all that a cause gives is so, and no chain of causes goes round in a circle. */
function causes(project) {
  const sorted = (statement) => {
    const [, fact, args] = /^(.*)\((.*)\)$/.exec(statement) ?? [];
    return project.facts[fact]?.symmetric ? `${fact}(${args.split(", ").sort().join(", ")})` : statement;
  };
  const statements = [...Object.entries(project.areas), ...Object.entries(project.objects)]
    .filter(([, row]) => row.generated)
    .flatMap(([id, { kind, facts = [] }]) => [
      `${id} is ${kind}`,
      ...facts.map((text) => sorted(text.includes("(") ? text.replace("(", `(${id}, `) : `${text}(${id})`)),
    ]);
  const giving = new Map(Object.values(project.causes).flatMap((cause) => cause.gives.map((each) => [each, cause])));
  const isCircular = (statement, seen) =>
    seen.includes(statement) ||
    (giving.get(statement)?.because ?? []).some((each) => isCircular(each, [...seen, statement]));
  const known = new Set(statements);
  return [
    ...statements.filter((each) => !giving.has(each)).map((each) => `${each} has no cause`),
    ...[...giving].filter(([each, { explains }]) => !explains && !known.has(each)).map(([each]) => `${each} is not so`),
    ...statements.filter((each) => isCircular(each, [])).map((each) => `${each} is its own cause`),
  ];
}

/** `isFinished` says that every promised area should have been entered. */
export function faultsIn(project, isFinished = true) {
  const world = compileWorld(project);
  const stories = Object.fromEntries(Object.entries(project.arcs).filter(([, { template }]) => !template));
  return [
    ...adjacency(project),
    ...promises(project, isFinished),
    ...causes(project),
    ...questsOf(project).flatMap(([id, arc]) =>
      reviewArc(world, id, arc).isPlayable ? [] : `${id} cannot be finished`,
    ),
    ...checkProject({ ...project, arcs: stories }, world).map(({ place, message }) => `${place}: ${message}`),
  ];
}
