/** The steps of reading a project, for the studio and for a game, which check different parts of it. */
import type { GenericSchema } from "valibot";
import { withAllIds } from "./all-ids";
import { fromFormat1 } from "./from-format-1";
import { LIMITS } from "./limits";
import { fieldsOf, type Format, isRecord, itemsOf, type Json, migrated } from "./migrate";
import { bodyOf, parseJson } from "./parse-json";
import { InputError, OutOfReach } from "./problem";
import { emptyProject, FORMAT, FORMAT_VERSION, PACK_FORMAT, type Project } from "./project";
import { checked } from "./shape";
import { TABLES } from "./tables";

export const PROJECT_FORMAT: Format = { noun: "project", version: FORMAT_VERSION, steps: { 1: fromFormat1 } };

const NOT_OURS = "This is not a Beatwright project";

/** Of a project or a pack. */
export function jsonIn(text: string): Json {
  const body = bodyOf(text, "project");
  if (!/^\s*[{[/]/.test(body)) throw new InputError(`${NOT_OURS}: a project is JSON, and starts with {.`);
  const json = parseJson(body);
  if (!isRecord(json) || (json.format !== FORMAT && json.format !== PACK_FORMAT))
    throw new InputError(`${NOT_OURS}: it lacks "format": "${FORMAT}".`);
  return json;
}

/** Migrates and checks what has been parsed. */
export function checkedProject(json: Json, schema: GenericSchema): Project {
  const project: unknown = withAllTables(json);
  checkShape(project, schema);
  checkIdsOnBoards(project);
  return withAllIds(project);
}

/** In the present format, and within the limits, but not yet checked. */
export function withAllTables(json: Json): Json {
  const current = migrated(json, PROJECT_FORMAT);
  checkSize(current);
  return { ...emptyProject("Untitled"), version: undefined, ...current, format: FORMAT };
}

export function projectFrom(text: string, schema: GenericSchema): Project {
  const json = jsonIn(text);
  if (json.format === PACK_FORMAT)
    throw new InputError("This is a pack, and not a whole project. Import it into one in the studio.");
  return checkedProject(json, schema);
}

function checkSize(json: Json): void {
  const { objects, arcs } = json;
  const sizeOf = (table: unknown): number => Object.keys(fieldsOf(table)).length;
  if (sizeOf(objects) > LIMITS.objects) {
    throw new OutOfReach(`A project may have at most ${LIMITS.objects} objects.`, "objects");
  }
  const rows = TABLES.reduce((sum, table) => sum + sizeOf(json[table]), 0);
  if (rows > LIMITS.rows) throw new OutOfReach(`A project's tables may have at most ${LIMITS.rows} rows in all.`);
  const beats = Object.values(fieldsOf(arcs)).flatMap((arc) => itemsOf(fieldsOf(arc).beats));
  if (beats.reduce<number>((sum, beat) => sum + Math.max(1, itemsOf(fieldsOf(beat).cards).length), 0) > LIMITS.cards) {
    throw new OutOfReach(`A project may have at most ${LIMITS.cards} cards.`, "arcs");
  }
}

function checkShape(json: unknown, schema: GenericSchema): asserts json is Project {
  checked(schema, json);
}

/** Beats and cards stand in lists, so nothing in JSON keeps their ids apart. */
function checkIdsOnBoards(project: Project): void {
  for (const [arcId, arc] of Object.entries(project.arcs)) {
    const seen = new Set<string>();
    for (const [i, beat] of arc.beats.entries()) {
      for (const { id } of [beat, ...beat.cards]) {
        if (seen.has(id))
          throw new InputError(`The id "${id}" is used twice in this arc.`, `arcs.${arcId}.beats[${i}]`);
        seen.add(id);
      }
    }
  }
}
