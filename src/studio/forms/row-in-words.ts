/** Any field of any row as the author would say it, for setting two versions side by side. */
import { capitalise, listOf } from "../../engine/logic/describe";
import { describeWant } from "../../engine/logic/describe-wants";
import { tryParsing } from "../../engine/logic/parse";
import { startingFactOf } from "../../engine/logic/start";
import { type Id, lookup } from "../../engine/model/ids";
import type { Beat, Behavior, Project, Role } from "../../engine/model/project";
import {
  entityRef,
  interactionRef,
  labelOf,
  type Ref,
  rolesOf,
  type Row,
  rowAt,
  type TableName,
} from "../../engine/model/tables";
import { childrenOf } from "../../engine/model/trees";
import type { Line } from "../../engine/model/writing";
import type { Context } from "./fitting";
import { describeStep, logicInWords } from "./steps";

/** One field of two versions. A list gives one entry an item. */
export interface Comparison {
  name: string;
  mine: string[];
  theirs: string[];
}

const FIELD_NAMES: Partial<Record<string, string>> = {
  label: "Name",
  goals: "Wants",
  seenBy: "Seen by",
  knownBy: "Known to",
  parents: "A kind of",
  parent: "Inside",
  character: "Is a character",
  passable: "Can be passed when",
  spots: "Where users stand",
  occludes: "Blocks the view within",
  level: "Exists from level",
  single: "Only one",
  symmetric: "Holds both ways",
  fixed: "Never changes",
  lasts: "Lasts for",
  afterwards: "When it runs out",
  needed: "Needed, whatever the player has done",
  refusal: "Said when the player is refused",
  means: "Holds when",
  builtIn: "Staged as",
  facts: "Starts with",
  tree: "Steps",
  duration: "Seconds",
  byPlayer: "The player's role",
  move: "Is only a move",
  overlappingRoles: "One object may fill several roles",
  data: "File",
};

const spaced = (name: string): string => name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

export const fieldName = (field: string): string => lookup(FIELD_NAMES, field) ?? capitalise(spaced(field));

/** The table that a field's ids are in. */
const REFERS_TO: Partial<Record<string, TableName>> = {
  kind: "kinds",
  parents: "kinds",
  byKind: "kinds",
  parent: "areas",
  between: "areas",
  door: "objects",
  knownBy: "objects",
  by: "objects",
  serves: "intentions",
  intention: "intentions",
  avoid: "events",
  arc: "arcs",
  event: "events",
  repair: "arcs",
  ending: "endings",
  model: "assets",
  portrait: "assets",
};

const CONDITIONS = ["needs", "means", "passable", "always", "when", "trigger", "seenBy", "mistakes", "instead"];
const EFFECTS = ["effects", "assumes", "afterwards"];

const OWN_NAMES: Partial<Record<string, Role[]>> = { seenBy: [{ id: "witness" }], mistakes: [{ id: "self" }] };

function roleInWords(project: Project, { id, kind, acts, shared }: Role): string {
  const notes = [kind === undefined ? "anything" : labelOf(project, { table: "kinds", id: kind }).toLowerCase()];
  return `${id} (${[...notes, ...(acts ? ["acts"] : []), ...(shared ? ["shared"] : [])].join(", ")})`;
}

function stepsInWords(project: Project, context: Context, node: Behavior): string {
  const { title, text } = describeStep(context, node, project);
  const steps = childrenOf(node).map((child) => stepsInWords(project, context, child));
  if (node.type === "sequence") return steps.join(", then ");
  return steps.length > 0 ? `${title} (${steps.join("; ")})` : `${title}: ${text}`;
}

/** A starting fact is written without its subject. */
function startInWords(project: Project, subject: string, text: string): string {
  const start = startingFactOf(tryParsing(text));
  const fact = start && lookup(project.facts, start.fact);
  if (!start || !fact) return text;
  const names = [subject, ...start.args.map((id) => labelOf(project, entityRef(project, id)))];
  const sentence = start.value === false ? (fact.opposite ?? `not so: ${fact.sentence}`) : fact.sentence;
  return sentence.replace(/\{([^{}]*)\}/g, (_, role: Id) => {
    return names[rolesOf(fact).findIndex(({ id }) => id === role)] ?? String(start.value);
  });
}

function beatInWords(project: Project, { cards }: Beat): string {
  return listOf(
    cards.map(({ event, text, lines }) =>
      event ? labelOf(project, { table: "events", id: event }) : `“${text || (lines?.at(0)?.text ?? "")}”`,
    ),
  );
}

export function valueInWords(project: Project, field: string, value: unknown): string {
  const table = lookup(REFERS_TO, field);
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "string" && table) return labelOf(project, { table, id: value });
  if (typeof value === "string" && field === "interaction") return labelOf(project, interactionRef(project, value));
  if (field === "lasts") return `${String(value)} s`;
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) {
    const joint = value.every((each) => typeof each !== "object") ? ", " : "; ";
    return value.map((each) => valueInWords(project, field, each)).join(joint);
  }
  return Object.entries(value)
    .filter(([, part]) => part !== undefined)
    .map(([name, part]) => `${spaced(name)}: ${valueInWords(project, name, part)}`)
    .join(", ");
}

/** A rule's condition names the roles of the events that it avoids. */
function namesIn({ events }: Project, row: Row | undefined): Role[] {
  const roles = row && "avoid" in row ? row.avoid.flatMap((id) => rolesOf(lookup(events, id))) : rolesOf(row);
  return [...new Map(roles.map((role) => [role.id, role])).values()];
}

/** `setting` is that of `project`. A list gives one entry an item. */
export function fieldInWords(project: Project, setting: Context["setting"], ref: Ref, field: string): string[] {
  const row = rowAt(project, ref);
  const value: unknown = row && Reflect.get(row, field);
  const names =
    field === "passable"
      ? [{ id: "who" }, { id: "self" }]
      : [...namesIn(project, row), ...(lookup(OWN_NAMES, field) ?? [])];
  const context = { setting, names };
  const items = <T>(): T[] => [value].flat() as T[];
  if (value === undefined) return [];
  if (field === "data") return ["its own file"];
  if (field === "roles") return names.map((role) => roleInWords(project, role));
  if (field === "tree") return items<Behavior>().map((node) => stepsInWords(project, context, node));
  if (field === "beats") return items<Beat>().map((beat) => beatInWords(project, beat));
  if (field === "lines") return items<Line>().map(({ who, text }) => (who ? `${who}: “${text}”` : text));
  if (field === "traits" || field === "facts") {
    const subject = field === "traits" ? "each" : labelOf(project, ref);
    return items<string>().map((text) => startInWords(project, subject, text));
  }
  if (field === "goals")
    return items<string>().map((text) =>
      describeWant(setting, text, ref.table === "kinds" ? "each" : labelOf(project, ref)),
    );
  if (CONDITIONS.includes(field) || EFFECTS.includes(field))
    return items<string>().map((text) => logicInWords(context, text, EFFECTS.includes(field)));
  return [valueInWords(project, field, value)];
}
