/**
 * Reads as much as can be read of a damaged project. A saved file has each table and each row at a known indentation, so
 * they are parsed one by one, and damage spreads no further than its row.
 */
import { type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { withAllTables } from "../engine/model/check-project";
import { freeId } from "../engine/model/ids";
import { LIMITS } from "../engine/model/limits";
import { isRecord, type Json } from "../engine/model/migrate";
import { type InputError, OutOfReach } from "../engine/model/problem";
import { FORMAT, FORMAT_VERSION, type Project } from "../engine/model/project";
import { readProject } from "../engine/model/read-project";
import { projectSchema } from "../engine/model/schema";
import { type Fault, faultsIn, placeOf } from "../engine/model/shape";
import { TABLES } from "../engine/model/tables";

const MOST_NOTES = 200;
const MOST_ROUNDS = 30;
const CONFLICT = /^<{7}.*\n([^]*?)(?:^\|{7}[^]*?)?^={7}\n[^]*?(?:^>{7}.*\n?|$(?![^]))/gm;

class Salvage {
  readonly notes = new Set<string>();

  private put(fields: Json, name: string, value: unknown, place: string): void {
    if (name === "__proto__") this.notes.add(`Left out ${place}, which cannot be used as a name.`);
    else if (Object.hasOwn(fields, name)) this.notes.add(`Left out a second ${place}.`);
    else fields[name] = value;
  }

  private valueOf({ type, children = [], value }: Node, place: string): unknown {
    if (type === "array") return children.map((child, i) => this.valueOf(child, `${place}[${i}]`));
    if (type !== "object") return value;
    const fields: Json = {};
    for (const [key, field] of children.map((property) => property.children ?? [])) {
      const inner = place ? `${place}.${key.value}` : String(key.value);
      if (field) this.put(fields, String(key.value), this.valueOf(field, inner), inner);
    }
    return fields;
  }

  /** The value that a text begins with. */
  private parse(text: string, place: string): unknown {
    const errors: ParseError[] = [];
    const root = parseTree(text, errors, { allowTrailingComma: true });
    const rest = root ? text.slice(root.offset + root.length) : text;
    if (errors.some(({ error }) => printParseErrorCode(error) !== "EndOfFileExpected") || /[^\s,}]/.test(rest))
      this.notes.add(`${place || "The file"} is not sound JSON, so part of it may be missing.`);
    return root && this.valueOf(root, place);
  }

  fieldsIn(text: string, place = ""): unknown {
    const starts = [...text.matchAll(place ? /^ {4}"([^"\\\n]*)": /gm : /^ {2}"([^"\\\n]*)": /gm)];
    if (starts.length === 0) return this.parse(text, place);
    const fields: Json = {};
    for (const [i, { index, 0: head, 1: name }] of starts.entries()) {
      const body = text.slice(index + head.length, starts[i + 1]?.index);
      const inner = place ? `${place}.${name}` : name;
      const isTable = !place && TABLES.some((table) => table === name);
      this.put(fields, name, isTable ? this.fieldsIn(body, inner) : this.parse(body, inner), inner);
    }
    return fields;
  }

  /** Takes out what is wrong, and where something needed is missing, whatever needs it. */
  mend(json: Json, { path, cause }: Fault): void {
    const at = (steps: Fault["path"]): unknown => steps.reduce<unknown>((so, step) => Object(so)[step], json);
    const parent = at(path.slice(0, -1));
    const name = path[path.length - 1];
    if (typeof parent !== "object" || parent === null) return;
    const isMissing = Reflect.get(parent, name) === undefined;
    const stopgap = { label: path.at(-2), sentence: path.at(-2), order: 0, roles: [], cast: {}, cards: [], beats: [] };
    if (isMissing && Object.hasOwn(stopgap, name)) {
      this.notes.add(`${placeOf(path)} was missing, and has been filled in.`);
      return void Reflect.set(parent, name, Reflect.get(stopgap, name));
    }
    const doomed = isMissing ? path.slice(0, -1) : path;
    const holder = at(doomed.slice(0, -1));
    const key = doomed.at(-1);
    if (Array.isArray(holder)) holder.splice(Number(key), 1);
    else if (isRecord(holder) && key !== undefined) delete holder[key];
    this.notes.add(`Left out ${placeOf(doomed)}. ${isMissing ? `It has no ${name}` : cause}.`);
  }

  separateIds({ arcs }: Project): void {
    for (const [arc, { beats }] of Object.entries(arcs)) {
      const seen = new Set<string>();
      for (const each of beats.flatMap((beat) => [beat, ...beat.cards])) {
        if (seen.has(each.id)) this.notes.add(`In arcs.${arc}, a second "${each.id}" has been given another id.`);
        seen.add((each.id = freeId(each.id, (id) => seen.has(id))));
      }
    }
  }
}

const isSound = (json: unknown, faults: Fault[]): json is Project => faults.length === 0;

function salvaged(text: string): { project: Project; notes: string[] } | undefined {
  const salvage = new Salvage();
  const ours = text.replace(CONFLICT, "$1");
  if (ours !== text) salvage.notes.add("It has an unfinished merge. Of each conflict, the first side was taken.");
  const fields = salvage.fieldsIn(ours);
  if (!isRecord(fields)) return undefined;
  let json: Json = { ...fields, version: typeof fields.version === "number" ? fields.version : FORMAT_VERSION };
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const faults = faultsIn(projectSchema, (json = withAllTables(json)));
    if (isSound(json, faults)) {
      salvage.separateIds(json);
      return { project: readProject(JSON.stringify(json)), notes: [...salvage.notes] };
    }
    // From the end, and once for each list's item, so that taking one out moves none that is still to come.
    const rows = new Map(faults.map((fault) => [placeOf(fault.path.slice(0, -1)), fault]));
    for (const fault of [...rows.values()].reverse()) salvage.mend(json, fault);
  }
  return undefined;
}

/** `fault` is why it could not be read as it is, and is thrown again if nothing can be made of it. */
export function salvageProject(text: string, fault: InputError): { project: Project; notes: string[] } {
  if (fault instanceof OutOfReach || !new RegExp(`"format"\\s*:\\s*"${FORMAT}"`).test(text) || !isModest(text))
    throw fault;
  const { project, notes = [] } = salvaged(text) ?? {};
  if (!project) throw fault;
  const more = notes.length > MOST_NOTES ? [`And ${notes.length - MOST_NOTES} more.`] : [];
  return {
    project,
    notes: [fault.place ? `At ${fault.message}` : fault.message, ...notes.slice(0, MOST_NOTES), ...more],
  };
}

/** The strict reader stopped at the damage, so what lies beyond it has not been held to the limits. */
function isModest(text: string): boolean {
  let depth = 0;
  let marks = 0;
  for (const [sign] of text.matchAll(/[[\]{},]/g)) {
    depth = Math.max(0, depth + Number("[{".includes(sign)) - Number("]}".includes(sign)));
    if (depth > LIMITS.nesting || ++marks > LIMITS.values / 2) return false;
  }
  return true;
}
