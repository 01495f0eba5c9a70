// Which data the type checker loses sight of, as it does of what is saved under the type `unknown`.
import ts from "typescript";
import { followed } from "./flows.js";
import { casesOf, isAnything, isOfLibrary, typesWithin } from "./types.js";

/** These take anything, and look at none of its fields. */
const TESTS = /^(Array\.isArray|Boolean|Number|String)$/;

/** Whether what is wanted of a value says what becomes of it. A pattern wants anything, and so does `filter` of its test. */
export function isWantedInEarnest(node, checker) {
  const taker = ts.findAncestor(
    node.parent,
    (each) =>
      ts.isCallOrNewExpression(each) || ts.isVariableDeclaration(each) || (ts.isFunctionLike(each) && each.type),
  );
  if (!taker || !ts.isCallOrNewExpression(taker)) return !taker || taker.type !== undefined;
  if (!isOfLibrary(checker.getResolvedSignature(taker).declaration)) return true;
  const argument = ts.findAncestor(node, ({ parent }) => parent === taker);
  return (
    !TESTS.test(taker.expression.getText()) && checker.getTypeAtLocation(argument).getCallSignatures().length === 0
  );
}

/** An object that has an operator is saved as its number. */
const isWrittenOut = (type) => type.isUnion() || !type.getProperty("operator");

const isLive = (type) =>
  type.getCallSignatures().length > 0 || type.symbol?.flags & ts.SymbolFlags.Class || /Set$/.test(type.symbol?.name);

/** A type and all that it holds, unless it holds a function, a set or an instance of a class, as no saved object does. */
function dataIn(root, checker) {
  if (root.isClass()) return [root];
  const reached = new Set([root].filter(isWrittenOut));
  for (const type of reached) {
    if (isLive(type)) return [];
    for (const inner of typesWithin(type, checker).filter(isWrittenOut)) reached.add(inner);
  }
  return [...reached].filter((type) => !type.isUnion());
}

/** The data that some flows turn into anything, or make of anything. */
export function lostTypesIn(flows, checker) {
  const lost = followed(flows, checker).flatMap((pair) => (pair.flatMap(casesOf).some(isAnything) ? pair : []));
  return [...new Set(lost)].flatMap((type) => dataIn(type, checker));
}
