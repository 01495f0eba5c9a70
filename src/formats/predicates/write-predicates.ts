/** A world's starting facts as `predicate(a, b);`, one to a line. */
import { readStatement } from "../../engine/generation/statements";
import { traitsOf } from "../../engine/editing/starting-facts";
import type { StartingFact } from "../../engine/logic/start";
import { type Id, rows } from "../../engine/model/ids";
import type { Area, Project, WorldObject } from "../../engine/model/project";
import { buildSpace, placeAt } from "../../engine/space/space";

const camelCase = (id: Id): string => id.replace(/-(\p{L})/gu, (_, letter: string) => letter.toUpperCase());

/** A number is a last participant. Texts, and what does not hold, are left out. */
export function writePredicates(project: Project): string {
  const lines = new Set<string>();
  const space = buildSpace(project);
  const say = (name: string, ...args: (string | number)[]): unknown =>
    lines.add(`${camelCase(name)}(${args.join(", ")});`);
  function sayFacts(texts: string[] = [], inherited: StartingFact[], ...subject: Id[]): void {
    const own = texts.flatMap((text) => readStatement(text).fact ?? []);
    const latest = new Map([...inherited.toReversed(), ...own].map((fact) => [`${fact.fact} ${fact.args}`, fact]));
    for (const { fact, args, value } of latest.values())
      if (value !== false && typeof value !== "string")
        say(fact, ...subject, ...args, ...(value === true ? [] : [value]));
  }
  sayFacts(project.flags, []);
  for (const [id, row] of [...rows<Area | WorldObject>(project.areas), ...rows(project.objects)]) {
    const tile = "outline" in row ? row.tile : undefined;
    const around = "outline" in row ? row.parent : row.position && space.places[placeAt(space, row.position) ?? -1]?.id;
    say(tile || row.kind === undefined ? "is-area" : `is-${row.kind}`, id);
    if (tile && row.kind !== undefined) say("has-biome", id, row.kind);
    if (tile && !tile.entered) say("is-undefined", id);
    if (around !== undefined) say("contains", around, id);
    sayFacts(row.facts, traitsOf(project, row.kind), id);
  }
  for (const [, { between }] of rows(project.passages))
    if (between.every((id) => project.areas[id]?.tile)) say("is-connected", ...between.toSorted());
  return [...lines, ""].join("\n");
}
