// Where a value of one type comes to be held under another. Each such "flow" is a pair of the two types.
import ts from "typescript";
import { mergedBy } from "./program.js";
import {
  casesOf,
  isContainer,
  isObject,
  isOfLibrary,
  isOptional,
  itemsOf,
  typesWithin,
  widestCasesOf,
} from "./types.js";

const { AmpersandAmpersandToken, BarBarToken, QuestionQuestionToken } = ts.SyntaxKind;

/** `new Map()` is typed as a map of anything, but holds nothing. */
export const isEmpty = (node) => ts.isNewExpression(node) && node.getText() === "new Map()";

/** The expressions that a node's value is one of, or is made of. */
function sourcesOf(node) {
  if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse];
  if (ts.isAsExpression(node)) return [node.expression];
  const operator = ts.isBinaryExpression(node) && node.operatorToken.kind;
  if (operator === AmpersandAmpersandToken) return [node.right];
  return operator === BarBarToken || operator === QuestionQuestionToken ? [node.left, node.right] : mergedBy(node);
}

/** The flows into the bounds of a generic function's parameters, which the type wanted of an argument does not show. */
function flowsOfCall(call, checker) {
  const signature = checker.getResolvedSignature(call);
  const { declaration } = signature;
  if (!declaration || isOfLibrary(declaration)) return [];
  const generic = checker.getSignatureFromDeclaration(declaration);
  if (!generic.typeParameters) return [];
  return signature.parameters.map((each, i) => [each, generic.parameters[i]].map(checker.getTypeOfSymbol));
}

/** The flows into the bounds of a generic type's parameters, and into the pattern of an `Extract` or an `Exclude`. */
function flowsOfReference({ typeName, expression, typeArguments }, checker) {
  const given = typeArguments.map(checker.getTypeAtLocation);
  const name = typeName ?? expression;
  if (/^Ex(tract|clude)$/.test(name.getText())) return [given];
  const symbol = checker.getSymbolAtLocation(name);
  const [declaration] = (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol).declarations;
  return given.flatMap((type, i) => {
    const bound = declaration.typeParameters?.[i].constraint;
    return bound && !isOfLibrary(declaration) ? [[type, checker.getTypeAtLocation(bound)]] : [];
  });
}

/** A result flows one way, and the arguments the other. */
function flowsOfSignatures(given, wanted, checker) {
  const parameters = given.parameters.slice(0, wanted.parameters.length);
  const backwards = parameters.map((each, i) => [wanted.parameters[i], each].map(checker.getTypeOfSymbol));
  return [[given.getReturnType(), wanted.getReturnType()], ...backwards];
}

const isOverload = (node) => (ts.isFunctionDeclaration(node) || ts.isMethodDeclaration(node)) && !node.body;

/** The flows at a node, but for the one from an expression to the type that is wanted of it. */
export function flowsAt(node, checker) {
  const typeAt = checker.getTypeAtLocation;
  const resultOf = (owner) => checker.getSignatureFromDeclaration(owner).getReturnType();
  const flows = sourcesOf(node)
    .filter((source) => !isEmpty(source))
    .map((source) => [typeAt(source), typeAt(node)]);
  if (ts.isCallOrNewExpression(node)) flows.push(...flowsOfCall(node, checker));
  if (ts.isTypeNode(node) && node.typeArguments) flows.push(...flowsOfReference(node, checker));
  if (ts.isArrayLiteralExpression(node) && checker.isArrayType(typeAt(node)))
    flows.push(...node.elements.map((each) => [typeAt(each), typeAt(node).getNumberIndexType()]));
  if (ts.isReturnStatement(node) && node.expression) {
    const owner = ts.findAncestor(node, ts.isFunctionLike);
    if (!owner.type) flows.push([typeAt(node.expression), resultOf(owner)]);
  }
  if (ts.isFunctionLike(node) && node.body && node.name)
    for (const overload of checker.getSymbolAtLocation(node.name)?.declarations.filter(isOverload) ?? [])
      flows.push(...flowsOfSignatures(...[node, overload].map(checker.getSignatureFromDeclaration), checker));
  if (ts.isHeritageClause(node)) flows.push(...node.types.map((base) => [typeAt(node.parent), typeAt(base)]));
  if (ts.isTypePredicateNode(node) && node.type) flows.push([typeAt(node.parameterName), typeAt(node.type)]);
  if (ts.isBindingElement(node) && node.initializer) flows.push([typeAt(node.initializer), typeAt(node)]);
  return flows;
}

/** Whether two objects are told apart by a tag, or each lacks a field that the other requires. */
function areStrangers(a, b, checker) {
  const tagsOf = (field) => casesOf(checker.getTypeOfSymbol(field));
  const isTag = (field) => tagsOf(field).every((each) => each.isStringLiteral());
  const lacks = (one, other) => other.getProperties().some((each) => !isOptional(each) && !one.getProperty(each.name));
  const differIn = (ours, theirs) =>
    theirs &&
    isTag(ours) &&
    isTag(theirs) &&
    !tagsOf(ours).some((x) => tagsOf(theirs).some((y) => x.value === y.value));
  return (lacks(a, b) && lacks(b, a)) || a.getProperties().some((each) => differIn(each, b.getProperty(each.name)));
}

function flowsOfItems(given, wanted, checker) {
  const [items, wantedItems] = [given, wanted].map((each) => itemsOf(each, checker));
  if (items.length !== wantedItems.length && [given, wanted].some(checker.isTupleType))
    return items.flatMap((item) => wantedItems.map((other) => [item, other]));
  // A map may be gone through as pairs.
  const isMap = (type) => /Map$/.test(type.symbol?.name);
  const places = isMap(given) && wanted.symbol?.name === "Iterable" ? itemsOf(wantedItems[0], checker) : wantedItems;
  return items.slice(0, places.length).map((item, i) => [item, places[i]]);
}

/** The flows between the like parts of two objects or functions. */
function flowsWithin(given, wanted, checker) {
  const typeOf = checker.getTypeOfSymbol;
  const [call, wantedCall] = [given, wanted].map(
    (each) => each.getCallSignatures()[0] ?? each.getConstructSignatures()[0],
  );
  if (call && wantedCall) return flowsOfSignatures(call, wantedCall, checker);
  const schemas = [given, wanted].map((each) => each.getProperty("~types"));
  if (schemas.every(Boolean)) return [schemas.map(typeOf)];
  if (isContainer(given) && isContainer(wanted)) return flowsOfItems(given, wanted, checker);
  const row = wanted.getStringIndexType() ?? wanted.getNumberIndexType();
  const rows = row ? typesWithin(given, checker).map((part) => [part, row]) : [];
  const shared = given.getProperties().filter(({ name }) => wanted.getProperty(name));
  return [...rows, ...shared.map((field) => [typeOf(field), typeOf(wanted.getProperty(field.name))])];
}

/** A pattern that takes a variable's value apart has a type too, which nothing is held under. */
const isPattern = ({ pattern }) =>
  pattern !== undefined && ts.isVariableDeclaration(ts.getRootDeclaration(pattern.parent));

/** The pairs of objects that one value may be, in a flow between unions. */
function meetingsOf([given, wanted], checker) {
  const [sources, targets] = [given, wanted].map((type) => widestCasesOf(type, checker).filter(isObject));
  return sources
    .filter((source) => !targets.includes(source))
    .flatMap((source) => targets.map((target) => [source, target]))
    .filter((pair) => targets.length === 1 || !areStrangers(...pair, checker));
}

/** Some flows and all that lie within them, once each. */
export function followed(flows, checker) {
  const known = new Map();
  const all = [];
  function add(flow) {
    const [given, wanted] = flow;
    const targets = known.get(given) ?? known.set(given, new Set()).get(given);
    if (given !== wanted && !targets.has(wanted) && !isPattern(wanted)) all.push(flow);
    targets.add(wanted);
  }
  flows.forEach(add);
  for (const flow of all) for (const pair of meetingsOf(flow, checker)) flowsWithin(...pair, checker).forEach(add);
  return all;
}

/** Each pair of objects that one value may be, by some flows or those within them. Two lists or maps have no fields to share. */
export const meetingsIn = (flows, checker) =>
  followed(flows, checker)
    .flatMap((flow) => meetingsOf(flow, checker))
    .filter((pair) => !pair.every(isContainer));
