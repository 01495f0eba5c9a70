// Which names of fields and methods the runtime's build may shorten. A name is kept if anything outside the code may
// spell it, such as a game, a project or a save, or if the code may come to it by a string.
import ts from "typescript";
import { eachNode } from "./program.js";

const PUBLIC_TYPES = /engine\/api\.ts$/;

const isMember = (node) =>
  ts.isTypeElement(node) ||
  ts.isClassElement(node) ||
  ts.isObjectLiteralElement(node) ||
  ts.isParameterPropertyDeclaration(node, node.parent);

/** The expression that stands for a name: `key` in `a[key]`, in `{ [key]: 1 }` and in `key in a`. */
function computedKeyOf(node) {
  if (ts.isElementAccessExpression(node)) return node.argumentExpression;
  if (ts.isComputedPropertyName(node)) return node.expression;
  const isTest = ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.InKeyword;
  return isTest && !ts.isStringLiteral(node.left) ? node.left : undefined;
}

/** The names that must stay as they are for one node to mean what it does. */
function namesKeptBy(node, checker) {
  const typeOf = (part) => checker.getNonNullableType(checker.getTypeAtLocation(part));
  const casesOf = (type) => (type.isUnion() ? type.types : [type]);
  const isTable = (type) => type !== undefined && casesOf(type).some((each) => each.getStringIndexType());
  const fieldsOf = (part) => casesOf(typeOf(part)).flatMap((type) => type.getProperties().map(({ name }) => name));

  const key = computedKeyOf(node);
  if (key) {
    const keys = casesOf(checker.getBaseConstraintOfType(typeOf(key)) ?? typeOf(key));
    const isAnyText = keys.some(({ flags }) => flags & ts.TypeFlags.String) && ts.isElementAccessExpression(node);
    return isAnyText ? fieldsOf(node.expression) : keys.flatMap((each) => (each.isStringLiteral() ? each.value : []));
  }
  // A field of parsed JSON.
  if (ts.isPropertyAccessExpression(node)) return isTable(typeOf(node.expression)) ? [node.name.text] : [];
  if (ts.isBindingElement(node)) return isTable(typeOf(node.parent)) ? [(node.propertyName ?? node.name).text] : [];
  // The fields of a schema, and those whose names are listed.
  const isArgument = node.parent?.arguments?.includes(node);
  const callee = isArgument ? node.parent.expression.getText() : "";
  if (callee === "Object.keys" || (ts.isObjectLiteralExpression(node) && /^v\.\w+$/.test(callee)))
    return fieldsOf(node);
  // An object that is taken for a table.
  const isGiven = isArgument || ts.isObjectLiteralExpression(node);
  return isGiven && isTable(checker.getContextualType(node)) ? fieldsOf(node) : [];
}

/** The names that a program declares and need not keep. */
export function ownNamesIn(program) {
  const checker = program.getTypeChecker();
  const own = new Set();
  const kept = new Set();
  for (const file of program.getSourceFiles()) {
    const isOutside = program.isSourceFileDefaultLibrary(file) || PUBLIC_TYPES.test(file.fileName);
    eachNode(file, (node) => {
      if (node.name && isMember(node)) (isOutside ? kept : own).add(node.name.text);
      if (!file.isDeclarationFile) for (const name of namesKeptBy(node, checker)) kept.add(name);
    });
  }
  return new Set([...own].filter((name) => /^\w+$/.test(name ?? "") && !kept.has(name)));
}
