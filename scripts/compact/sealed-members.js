// Which members of classes are "sealed": used only through their own class's type, so that they can have any name.
// A private member always is. A public one is unless an instance could pass for another type that has it, or the reverse.
import ts from "typescript";
import { eachNode, sourceFilesOf } from "./program.js";

/** The language itself looks for these. */
const PROTOCOLS = new Set(["toString", "valueOf", "toJSON", "then", "next", "return", "length"]);

const isPrivate = (member) => (ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Private) !== 0;
const isOptional = ({ flags }) => (flags & ts.SymbolFlags.Optional) !== 0;
const casesOf = (type) => (type.isUnion() ? type.types : [type]);

const membersOf = ({ members }) =>
  members
    .flatMap(
      (member) =>
        member.parameters?.filter((each) => ts.isParameterPropertyDeclaration(each, member)).concat(member) ?? member,
    )
    .filter(({ name }) => name && ts.isIdentifier(name));

/** Whether the fields of a node's value may be copied, listed, or found by a string or under another type. */
function isLaidOpen(node) {
  const { parent } = node;
  if (ts.isObjectBindingPattern(node)) return node.elements.some(({ dotDotDotToken }) => dotDotDotToken);
  if (!ts.isExpression(node)) return false;
  if (ts.isCallExpression(parent) && parent.expression !== node)
    return /^(Object\.|JSON\.|Reflect\.|structuredClone$)/.test(parent.expression.getText());
  if (ts.isBinaryExpression(parent)) return parent.operatorToken.kind === ts.SyntaxKind.InKeyword;
  if (ts.isAsExpression(node)) return true;
  const opensIt = [ts.isSpreadAssignment, ts.isAsExpression, ts.isElementAccessExpression, ts.isForInStatement];
  return opensIt.some((isKind) => isKind(parent));
}

/** The declarations of the sealed members of each class. */
export function sealedMembersIn(program) {
  const checker = program.getTypeChecker();
  const classes = [];
  /** Every type that the source spells out, and every class. */
  const types = new Set();
  const exposed = new Set();
  const expose = (symbol) => symbol?.declarations?.forEach((declaration) => exposed.add(declaration));
  const typesAt = (node) => {
    const type = checker.getTypeAtLocation(node);
    return casesOf(checker.getBaseConstraintOfType(type) ?? type);
  };
  for (const file of sourceFilesOf(program))
    eachNode(file, (node) => {
      if (ts.isClassDeclaration(node)) classes.push(node);
      if (ts.isClassDeclaration(node) || ts.isTypeNode(node)) for (const type of typesAt(node)) types.add(type);
      if (node.parent && isLaidOpen(node)) for (const type of typesAt(node)) type.getProperties().forEach(expose);
      // A plain object may stand in for an instance.
      const wanted = ts.isObjectLiteralExpression(node) && checker.getContextualType(node);
      if (wanted) for (const type of casesOf(wanted)) type.getProperties().forEach(expose);
      if (ts.isIndexedAccessTypeNode(node))
        for (const type of typesAt(node.objectType))
          for (const { value } of typesAt(node.indexType)) expose(type.getProperty(String(value)));
    });

  for (const declaration of classes) {
    const own = checker.getTypeAtLocation(declaration);
    const hasAllOf = (type, other) =>
      other.getProperties().every((each) => isOptional(each) || type.getProperty(each.name));
    for (const other of types) {
      if (other.symbol === own.symbol || !hasAllOf(own, other)) continue;
      const isBase = other.symbol?.flags & ts.SymbolFlags.Class;
      for (const theirs of other.getProperties()) {
        const ours = own.getProperty(theirs.name);
        if (!ours || (isBase && ours.valueDeclaration === theirs.valueDeclaration)) continue;
        expose(ours);
        expose(theirs);
      }
    }
  }
  const isSealed = (member) => isPrivate(member) || !(exposed.has(member) || PROTOCOLS.has(member.name.text));
  return new Map(classes.map((declaration) => [declaration, membersOf(declaration).filter(isSealed)]));
}
