/** Checks data from outside against a schema, and words the faults for an author. */
import * as v from "valibot";
import { InputError } from "./problem";

export interface Fault {
  path: (string | number)[];
  cause: string;
}

const NAMES: Partial<Record<string, string>> = {
  string: "text",
  boolean: "true or false",
  Array: "a list",
  Object: "fields in { }",
};
const MOST_QUOTED = 60;

function message({ type, expected, received, input, requirement }: v.BaseIssue<unknown>): string {
  if (expected === "never") return type === "strict_tuple" ? "This list has too many items" : "There is no such field";
  if (input === undefined) return "This field is missing";
  const found = NAMES[received] ?? (received.length > MOST_QUOTED ? `${received.slice(0, MOST_QUOTED)}…` : received);
  if (type.endsWith("_length"))
    return `Expected a length of at ${type === "max_length" ? "most" : "least"} ${requirement}, but found ${found}`;
  const wanted = {
    integer: "a whole number",
    min_value: `at least ${requirement}`,
    max_value: `at most ${requirement}`,
    gt_value: `more than ${requirement}`,
  }[type];
  return `Expected ${wanted ?? NAMES[expected ?? ""] ?? expected?.replace(/^\((.*)\)$/, "$1").replaceAll(" |", " or")}, but found ${found}`;
}

const faultOf = ({ path, message: cause }: v.BaseIssue<unknown>): Fault => ({
  path: path?.map(({ key }) => (typeof key === "number" ? key : String(key))) ?? [],
  cause,
});

export const placeOf = (path: Fault["path"]): string =>
  path.map((step, i) => (typeof step === "number" ? `[${step}]` : `${i > 0 ? "." : ""}${step}`)).join("");

/** Throws an InputError for the first fault, whose place begins with `name`. Unknown fields are not in the answer. */
export function checked<T>(schema: v.GenericSchema<unknown, T>, value: unknown, name?: string): T {
  const parsed = v.safeParse(schema, value, { message, abortEarly: true });
  if (parsed.success) return parsed.output;
  const { path, cause } = faultOf(parsed.issues[0]);
  throw new InputError(`${cause}.`, placeOf(name ? [name, ...path] : path));
}

export const faultsIn = (schema: v.GenericSchema, value: unknown): Fault[] =>
  v.safeParse(schema, value, { message, abortPipeEarly: true }).issues?.map(faultOf) ?? [];
