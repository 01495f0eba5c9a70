// Looking into the type checker's types.
import ts from "typescript";

export const casesOf = (type) => (type.isUnion() ? type.types : [type]);
/** A type parameter stands for its bound. */
export const widestCasesOf = (type, checker) => casesOf(checker.getBaseConstraintOfType(type) ?? type);
export const isOptional = ({ flags }) => (flags & ts.SymbolFlags.Optional) !== 0;
/** `any`, `unknown` or `object`. */
export const isAnything = ({ flags }) =>
  (flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown | ts.TypeFlags.NonPrimitive)) !== 0;
export const isObject = ({ flags }) => (flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection)) !== 0;
export const isOfLibrary = (declaration) => declaration?.getSourceFile().isDeclarationFile;

/** Such as a list, a map or a schema. */
export const isContainer = (type) =>
  type.target?.objectFlags & ts.ObjectFlags.Tuple ||
  (type.symbol?.flags & ts.SymbolFlags.Interface && isOfLibrary(type.symbol.declarations[0]));

export const itemsOf = (type, checker) =>
  type.objectFlags & ts.ObjectFlags.Reference
    ? checker.getTypeArguments(type).slice(0, type.target.typeParameters?.length ?? 0)
    : [];

/** The types of the cases, items, rows and fields of a type. */
export function typesWithin(type, checker) {
  if (type.isUnion()) return type.types;
  if (!isObject(type) || isContainer(type)) return itemsOf(type, checker);
  const rows = checker.getIndexInfosOfType(type).map((info) => info.type);
  return [...rows, ...type.getProperties().map(checker.getTypeOfSymbol)];
}
