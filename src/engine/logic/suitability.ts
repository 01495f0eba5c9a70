import { InputError } from "../model/problem";
import { type Expression, type Term, typeOf } from "./formula";
import { parseSuitability } from "./parse";
import { resolveAmount, type Scope } from "./resolve";

/** A formula by which `chooser` ranks what is on offer. */
export function readSuitability(text: string, scope: Scope, chooser: Term): Expression {
  const suitability = resolveAmount(parseSuitability(text), { ...scope, chooser });
  if (typeOf(suitability) === "text") throw new InputError("This has to be a number, and is a text.");
  return suitability;
}
