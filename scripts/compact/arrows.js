// Writes functions as arrows, which are shorter, and are then all spelled alike. The engine calls `new` only on classes.
import { edited, parse, scopesOf } from "./syntax.js";

/** An arrow within a function shares its `this`. */
const usesThis = (scope) =>
  scope.thisFound || scope.childScopes.some((child) => !child.block.type.startsWith("Function") && usesThis(child));

/** The scopes of the functions of one type that need nothing that an arrow lacks. */
const plainFunctionsIn = (code, type) =>
  scopesOf(parse(code))
    .filter((scope) => scope.type === "function" && scope.block.type === type)
    .filter(({ block }) => code.startsWith("function", block.start) && !block.generator)
    .filter((scope) => !usesThis(scope) && scope.set.get("arguments").references.length === 0);

function withArrowsForExpressions(code) {
  const edits = plainFunctionsIn(code, "FunctionExpression")
    .filter(({ block }) => !block.id)
    .flatMap(({ block: { start, body, end } }) => [
      { start, end: start + "function".length, text: "(" },
      { start: body.start, end: body.start, text: "=>" },
      { start: end, end, text: ")" },
    ]);
  return edited(code, edits);
}

/** A `let` is not hoisted as a function is, so these move to the front. */
function withArrowsForDeclarations(code) {
  const functions = plainFunctionsIn(code, "FunctionDeclaration")
    .filter(({ upper }) => upper.type === "module")
    .map(({ block }) => block);
  const arrows = functions.map(
    ({ id, body }) => `let ${id.name}=${code.slice(id.end, body.start)}=>${code.slice(body.start, body.end)};`,
  );
  const removals = functions.map(({ start, end }) => ({ start, end, text: "" }));
  return arrows.join("") + edited(code, removals);
}

export const withArrows = (code) => withArrowsForDeclarations(withArrowsForExpressions(code));
