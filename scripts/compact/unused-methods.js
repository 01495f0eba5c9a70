// Leaves out the methods that only the studio calls. The bundler keeps a class whole.
import { Visitor } from "vite";
import { edited, parse } from "./syntax.js";

/** The names that some code spells other than to declare a method. */
function namesUsedIn(code) {
  const declared = new Set();
  const used = new Set();
  new Visitor({
    MethodDefinition: ({ key, computed }) => computed || declared.add(key.start),
    Identifier: ({ name, start }) => declared.has(start) || used.add(name),
    Literal: ({ value }) => used.add(value),
    TemplateElement: ({ value }) => used.add(value.cooked),
  }).visit(parse(code));
  return used;
}

/** The first of some codes, less the methods that have `own` names and that none of the codes uses. */
export function withoutUnusedMethods(codes, own) {
  const used = new Set(codes.flatMap((code) => [...namesUsedIn(code)]));
  const edits = [];
  const MethodDefinition = ({ key: { name }, start, end }) => {
    const isWithinLast = start < edits.at(-1)?.end;
    if (own.has(name) && !used.has(name) && !isWithinLast) edits.push({ start, end, text: "" });
  };
  new Visitor({ MethodDefinition }).visit(parse(codes[0]));
  return edited(codes[0], edits);
}
