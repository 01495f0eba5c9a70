// Which names of fields and methods the runtime's build may shorten. A name is kept if anything outside the code may
// spell it, such as a game, a project or a save, or if the code may come to it by a string.
import ts from "typescript";
import { casesOf } from "./types.js";
import { eachNode, isInTest } from "./program.js";

const PUBLIC_TYPES = /engine\/api\.ts$/;

export const isMember = (node) =>
  ts.isTypeElement(node) ||
  ts.isClassElement(node) ||
  ts.isObjectLiteralElement(node) ||
  ts.isParameterPropertyDeclaration(node, node.parent);

/** The expression that stands for a name: `key` in `a[key]`, in `{ [key]: 1 }` and in `key in a`. */
function computedKeyOf(node) {
  if (ts.isElementAccessExpression(node)) return node.argumentExpression;
  if (ts.isComputedPropertyName(node)) return node.expression;
  return isInTest(node) && !ts.isStringLiteral(node.left) ? node.left : undefined;
}

/** The `names` that must stay as they are for one node to mean what it does, and the node that they are fields `of`. */
export function keptBy(node, checker) {
  const typeOf = (part) => checker.getNonNullableType(checker.getTypeAtLocation(part));
  const isTable = (type) => type !== undefined && casesOf(type).some((each) => each.getStringIndexType());
  const fieldsOf = (part) => casesOf(typeOf(part)).flatMap((type) => type.getProperties().map(({ name }) => name));
  const none = { names: [] };

  const key = computedKeyOf(node);
  if (key) {
    const keys = casesOf(checker.getBaseConstraintOfType(typeOf(key)) ?? typeOf(key));
    const isAnyText = keys.some(({ flags }) => flags & ts.TypeFlags.String) && ts.isElementAccessExpression(node);
    const literals = keys.flatMap((each) => (each.isStringLiteral() ? each.value : []));
    const holder = ts.isComputedPropertyName(node) ? node.parent.parent : (node.right ?? node.expression);
    return { names: isAnyText ? fieldsOf(holder) : literals, of: holder };
  }
  // A field of parsed JSON.
  if (ts.isPropertyAccessExpression(node))
    return isTable(typeOf(node.expression)) ? { names: [node.name.text], of: node.expression } : none;
  if (ts.isBindingElement(node))
    return isTable(typeOf(node.parent)) ? { names: [(node.propertyName ?? node.name).text], of: node.parent } : none;
  // The fields of a schema, those whose names are listed, and those of an object that is taken for a table.
  const isArgument = node.parent?.arguments?.includes(node);
  const callee = isArgument ? node.parent.expression.getText() : "";
  const isSchema = ts.isObjectLiteralExpression(node) && /^v\.\w+$/.test(callee);
  const isLoopedOver = node.parent && ts.isForInStatement(node.parent) && node.parent.expression === node;
  const isListed =
    isSchema ||
    isLoopedOver ||
    (/^Object\.(keys|values|entries|hasOwn)$/.test(callee) && node === node.parent.arguments[0]);
  const isGiven = isArgument || ts.isObjectLiteralExpression(node);
  return isListed || (isGiven && isTable(checker.getContextualType(node))) ? { names: fieldsOf(node), of: node } : none;
}

/** Whether a declaration is a library's or the public API's. */
export function isOutside(declaration) {
  const { isDeclarationFile, fileName } = declaration.getSourceFile();
  return isDeclarationFile || PUBLIC_TYPES.test(fileName);
}

/** The names that a program declares and need not keep for any object. */
export function ownNamesIn(program) {
  const checker = program.getTypeChecker();
  const own = new Set();
  const kept = new Set();
  for (const file of program.getSourceFiles()) {
    const isPublic = program.isSourceFileDefaultLibrary(file) || PUBLIC_TYPES.test(file.fileName);
    eachNode(file, (node) => {
      if (node.name && isMember(node)) (isPublic ? kept : own).add(node.name.text);
      if (!file.isDeclarationFile) for (const name of keptBy(node, checker).names) kept.add(name);
    });
  }
  return new Set([...own].filter((name) => /^\w+$/.test(name ?? "") && !kept.has(name)));
}
