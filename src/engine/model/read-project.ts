import { LIMITS } from "./limits";
import { parseJson } from "./parse-json";
import { InputError } from "./problem";
import { emptyProject, FORMAT, FORMAT_VERSION, PACK_FORMAT, type Project } from "./project";
import { projectSchema } from "./schema";
import { checked } from "./shape";
import { type Pack, refAt, rowAt } from "./tables";

type Json = Record<string, unknown>;

const isRecord = (value: unknown): value is Json =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const NOT_OURS = "This is not a Beatwright project";

/** Reads the text of a project or a pack, or throws an InputError that gives the place and the cause. */
export function readDocument(text: string): { project: Project } | { pack: Pack } {
  if (text.length > LIMITS.fileBytes) throw new InputError(`A project may be at most ${LIMITS.fileBytes / 1e6} MB.`);
  const body = text.replace(/^\uFEFF/, "");
  if (body.trim() === "") throw new InputError("The file is empty.");
  if (!/^\s*[{[]/.test(body)) throw new InputError(`${NOT_OURS}: a project is JSON, and starts with {.`);
  const json = parseJson(body);
  if (!isRecord(json) || (json.format !== FORMAT && json.format !== PACK_FORMAT))
    throw new InputError(`${NOT_OURS}: it lacks "format": "${FORMAT}".`);
  if (typeof json.version === "number" && json.version > FORMAT_VERSION) {
    throw new InputError(
      `This project was saved by a newer Beatwright, in format ${json.version}. ` +
        `This one reads format ${FORMAT_VERSION}. Update Beatwright to open it.`,
    );
  }
  checkSize(json);
  const project: unknown = { ...emptyProject("Untitled"), version: undefined, ...json, format: FORMAT };
  checkShape(project);
  checkIdsOnBoards(project);
  if (json.format === FORMAT) return { project };
  const keys: unknown[] = Array.isArray(json.chosen) ? json.chosen : [];
  const chosen = keys.flatMap((key) => refAt(String(key)) ?? []).filter((ref) => rowAt(project, ref));
  return { pack: { contents: project, chosen } };
}

export function readProject(text: string): Project {
  const read = readDocument(text);
  if ("pack" in read)
    throw new InputError("This is a pack, and not a whole project. Import it into one in the studio.");
  return read.project;
}

function checkSize({ objects, arcs }: Json): void {
  const list = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
  const field = (value: unknown, name: string): unknown[] => (isRecord(value) ? list(value[name]) : []);
  if (isRecord(objects) && Object.keys(objects).length > LIMITS.objects) {
    throw new InputError(`A project may have at most ${LIMITS.objects} objects.`, "objects");
  }
  const beats = isRecord(arcs) ? Object.values(arcs).flatMap((arc) => field(arc, "beats")) : [];
  if (beats.reduce<number>((sum, beat) => sum + Math.max(1, field(beat, "cards").length), 0) > LIMITS.cards) {
    throw new InputError(`A project may have at most ${LIMITS.cards} cards.`, "arcs");
  }
}

function checkShape(json: unknown): asserts json is Project {
  checked(projectSchema, json);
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
