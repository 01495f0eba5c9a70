// Writes functions as arrows, which are shorter, and are then all spelled alike.
import { edited, parse, scopesOf } from "./syntax.js";

/** Whether a function needs what an arrow lacks. The engine calls `new` only on classes. */
function needsKeyword({ block, set }) {
  return block.generator || block.async || set.get("arguments").references.length > 0;
}

/** An arrow within a function shares its `this`. */
const usesThis = (scope) =>
  scope.thisFound ||
  scope.childScopes.some((child) => !/^Function(Declaration|Expression)$/.test(child.block.type) && usesThis(child));

/** A `let` is not hoisted as a function is, so the top-level functions move to the front. */
export function withArrows(code) {
  const program = parse(code);
  const functions = scopesOf(program)
    .filter(({ type, block }) => type === "function" && block.type === "FunctionDeclaration")
    .filter((scope) => scope.upper.type === "module" && !needsKeyword(scope) && !usesThis(scope))
    .map(({ block }) => block);
  const arrows = functions.map(
    ({ id, body }) => `let ${id.name}=${code.slice(id.end, body.start)}=>${code.slice(body.start, body.end)};`,
  );
  const removals = functions.map(({ start, end }) => ({ start, end, text: "" }));
  return arrows.join("") + edited(code, removals);
}
