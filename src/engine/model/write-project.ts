/** Canonical saving: equal projects give equal bytes, and one edit changes few lines. */
import { PACK_FORMAT, type Project } from "./project";
import { keyOf, type Pack } from "./tables";

const WIDTH = 110;

/** Fields come in this order, so that a file reads naturally. Any others, and the rows of tables, follow by name. */
const FIELD_ORDER = [
  ...[
    "$schema",
    "format",
    "version",
    "id",
    "type",
    "name",
    "label",
    "description",
    "writtenIn",
    "sentence",
    "opposite",
    "conflicts",
  ],
  ...[
    "kinds",
    "facts",
    "areas",
    "passages",
    "objects",
    "flags",
    "secrets",
    "intentions",
    "affordances",
    "events",
    "rules",
    "arcs",
    "endings",
    "grammar",
    "history",
    "generation",
  ],
  ...["least", "most"],
  ...[
    "kind",
    "event",
    "affordance",
    "intention",
    "who",
    "order",
    "trigger",
    "priority",
    "interaction",
    "to",
    "serves",
    "roles",
    "needs",
    "effects",
    "until",
  ],
];
/** These are long, and not for reading. */
const LAST = ["boards", "ruleIds", "languages", "causes", "removed", "generated", "assets", "data"];
const RANKS = new Map(FIELD_ORDER.map((name, i) => [name, i]));

function fieldsOf(value: object, isTable: boolean): [string, unknown][] {
  const rank = (name: string): number => (isTable ? 0 : (RANKS.get(name) ?? RANKS.size + Number(LAST.includes(name))));
  return Object.entries(value)
    .filter(([, field]) => field !== undefined)
    .sort(([a], [b]) => rank(a) - rank(b) || (a < b ? -1 : 1));
}

/** Unescaped, this sign would read as a letter that a wrong encoding had lost. */
const quoted = (value: unknown): string => (JSON.stringify(value) ?? "null").replaceAll("\uFFFD", "\\ufffd");

/** Depth 0 is the project, 1 its tables, and 2 their rows. Those always spread over lines. */
function write(value: unknown, depth: number): string {
  if (typeof value !== "object" || value === null) return quoted(value);
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const items = Array.isArray(value)
    ? value.map((item) => write(item, depth + 1))
    : fieldsOf(value, depth === 1).map(([name, field]) => `${quoted(name)}: ${write(field, depth + 1)}`);
  if (items.length === 0) return open + close;
  const indent = "  ".repeat(depth);
  const line = items.join(", ");
  if ((depth > 2 || open === "[") && indent.length + line.length < WIDTH && !line.includes("\n")) {
    return open === "[" ? `[${line}]` : `{ ${line} }`;
  }
  return `${open}\n${items.map((item) => `${indent}  ${item}`).join(",\n")}\n${indent}${close}`;
}

/** Equal values give equal text, whatever the order of their keys. */
export const writeValue = (value: unknown): string => write(value, 3);

export function writeProject(project: Project): string {
  const secrets = Object.keys(project.secrets).length > 0 ? project.secrets : undefined;
  return `${write({ ...project, secrets }, 0)}\n`;
}

export function writePack({ contents, chosen }: Pack): string {
  const parts = Object.entries(contents).filter(([, part]) => typeof part !== "object" || Object.keys(part).length > 0);
  return `${write({ ...Object.fromEntries(parts), $schema: undefined, format: PACK_FORMAT, chosen: chosen.length > 0 ? chosen.map(keyOf) : undefined }, 0)}\n`;
}
