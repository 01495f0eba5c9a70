/** Puts conditions together, and leaves out what is plainly true or false. */
import type { Condition } from "../../engine/logic/syntax";

export const TRUE: Condition = { op: "and", parts: [] };
export const FALSE: Condition = { op: "or", parts: [] };

export const partsOf = (op: "and" | "or", condition: Condition): Condition[] =>
  condition.op === op ? condition.parts : [condition];

function joined(op: "and" | "or", given: Condition[], empty: Condition, deciding: Condition): Condition {
  const parts = given.flatMap((part) => partsOf(op, part));
  if (parts.includes(deciding)) return deciding;
  return parts.length > 1 ? { op, parts } : (parts.at(0) ?? empty);
}

export const all = (parts: Condition[]): Condition => joined("and", parts, TRUE, FALSE);
export const any = (parts: Condition[]): Condition => joined("or", parts, FALSE, TRUE);

export function negated(of: Condition): Condition {
  if (of === TRUE || of === FALSE) return of === TRUE ? FALSE : TRUE;
  return of.op === "not" ? of.of : { op: "not", of };
}

/** For an effect, of which TRUE is none. */
export function onlyIf(when: Condition, then: Condition): Condition {
  if (when === FALSE || then === TRUE) return TRUE;
  return when === TRUE ? then : { op: "if", when, then };
}
