// The places in the source that name a field, other than to declare it.
import ts from "typescript";
import { isInTest } from "./program.js";
import { isAnything, widestCasesOf } from "./types.js";

/** The node whose field a string names, as in `"key" in a`, `A["key"]` and `Pick<A, "key">`. */
function holderOf(text) {
  const { parent } = text;
  if (isInTest(parent) && parent.left === text) return parent.right;
  if (!ts.isLiteralTypeNode(parent)) return undefined;
  const user = ts.isUnionTypeNode(parent.parent) ? parent.parent.parent : parent.parent;
  if (ts.isIndexedAccessTypeNode(user)) return user.objectType;
  return user.typeArguments && /^(Pick|Omit)</.test(user.getText()) ? user.typeArguments[0] : undefined;
}

/** The name that a node spells, and the node that it is a field of. */
function mentionBy(node) {
  if (ts.isPropertyAccessExpression(node)) return [node.name, node.expression];
  if (ts.isQualifiedName(node) && ts.isTypeQueryNode(node.parent)) return [node.right, node.left];
  if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent) && !node.dotDotDotToken)
    return [node.propertyName ?? node.name, node.parent];
  return ts.isStringLiteral(node) ? [node, holderOf(node)] : [];
}

/** The symbols of the fields that a node may be naming: one for each case of a union. */
export function fieldsNamedBy(node, checker) {
  const [name, holder] = mentionBy(node);
  if (!holder || !name.text) return [];
  const cases = widestCasesOf(checker.getTypeAtLocation(holder), checker);
  const fields = cases.flatMap((each) => checker.getApparentType(each).getProperty(name.text) ?? []);
  // The exports of a module are not fields.
  return fields.filter(({ flags }) => flags & ts.SymbolFlags.ClassMember);
}

/** Whether a node that names no known field may be asking for one all the same. */
export function isBlindMention(node, checker) {
  const [, holder] = mentionBy(node);
  return (
    holder !== undefined &&
    ((isInTest(node.parent) && ts.isStringLiteral(node)) || isAnything(checker.getTypeAtLocation(holder)))
  );
}

/** The node that spells the field's name, in a declaration or a mention. */
export const spellingOf = (node) => node.propertyName ?? node.name ?? node.right ?? node;
