// Gives each free family of fields a name of its own in the source, which the build then shortens like any other.
import { resolve } from "node:path";
import ts from "typescript";
import { freeFamiliesIn } from "./field-families.js";
import { spellingOf } from "./mentions.js";
import { eachNode, sourceFilesOf } from "./program.js";
import { edited } from "./syntax.js";

const isShorthand = (node) =>
  ts.isShorthandPropertyAssignment(node) || (ts.isBindingElement(node) && !node.propertyName);

/** The variable that an identifier stands for, if that is a constructor's parameter that is also a member. */
function parameterOf(node, checker) {
  const { parent } = node;
  if (ts.isPropertyAccessExpression(parent) && parent.name === node) return undefined;
  if (!ts.findAncestor(node, ts.isConstructorDeclaration)) return undefined;
  const isValue = ts.isShorthandPropertyAssignment(parent);
  if (parent.propertyName === node || (ts.isPropertyAssignment(parent) && parent.name === node)) return undefined;
  const symbol = isValue ? checker.getShorthandAssignmentValueSymbol(parent) : checker.getSymbolAtLocation(node);
  const declaration = symbol?.valueDeclaration;
  return declaration && ts.isParameter(declaration) ? declaration : undefined;
}

function editsIn(file, names, checker) {
  const edits = [];
  eachNode(file, (node) => {
    if (!ts.isIdentifier(node) && !ts.isStringLiteral(node)) return;
    const { parent, text } = node;
    const field = names.get(spellingOf(parent) === node ? parent : node);
    const variable = ts.isIdentifier(node) ? names.get(parameterOf(node, checker)) : undefined;
    if (!field && !variable) return;
    const isBoth = isShorthand(parent) && parent.name === node;
    const word = isBoth ? `${field ?? text}: ${variable ?? text}` : (field ?? variable);
    edits.push({ start: node.getStart(), end: node.end, text: ts.isStringLiteral(node) ? `"${word}"` : word });
  });
  return edits;
}

/** The new text of each file, by its path, and the name that it gives to each field, by its declarations and mentions. */
export function withMembersNumbered(program) {
  const names = new Map();
  for (const [i, family] of freeFamiliesIn(program).entries())
    for (const node of family) names.set(node, `${spellingOf(node).text}_${i}`);
  const checker = program.getTypeChecker();
  const textOf = (file) => edited(file.text, editsIn(file, names, checker));
  return { texts: new Map(sourceFilesOf(program).map((file) => [resolve(file.fileName), textOf(file)])), names };
}
