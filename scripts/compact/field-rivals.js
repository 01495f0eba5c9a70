// Which names of fields are "rivals", and so cannot be shortened to the same letters: any two that one object may have,
// or be asked for. An object may have more fields than its type says, so each type is taken to stand for every other
// that has all of its required fields, whether or not the code ever passes one for the other.
import ts from "typescript";
import { isOptional } from "./types.js";
import { eachNode, isInTest, mergedBy, sourceFilesOf } from "./program.js";

const isObject = ({ flags }) => (flags & (ts.TypeFlags.StructuredType | ts.TypeFlags.Instantiable)) !== 0;
/** The names in a table are never shortened. */
const isTable = (type) => type.getProperties().length === 0 && (type.getStringIndexType() ?? type.getNumberIndexType());

/**
 * Types with the same fields share one shape. Its `asked` names are its fields and all else that such an object may be
 * asked for or given. Its `hidden` names are those that it may have been copied with.
 */
class Shapes {
  #checker;
  #nameOf;
  #byType = new Map();
  #byFields = new Map();
  #byField = new Map();

  constructor(checker, nameOf) {
    this.#checker = checker;
    this.#nameOf = nameOf;
  }

  get all() {
    return [...this.#byFields.values()];
  }

  /** One for each case of the node's type. */
  at(node) {
    return this.#of(this.#checker.getTypeAtLocation(node));
  }

  /** The shapes of the objects that could be held under types of some shapes. */
  passingFor(shapes) {
    const passing = shapes.flatMap(({ required }) => {
      const candidates = required.length > 0 ? this.#byField.get(required[0]) : this.all;
      return candidates.filter(({ fields }) => required.every((name) => fields.has(name)));
    });
    return [...new Set(passing)];
  }

  #of(type) {
    if (!this.#byType.has(type)) {
      const widest = this.#checker.getBaseConstraintOfType(type) ?? type;
      const cases = (widest.isUnion() ? widest.types : [widest]).filter((each) => isObject(each) && !isTable(each));
      this.#byType.set(type, [...new Set(cases.map((each) => this.#withFields(each.getProperties())))]);
    }
    return this.#byType.get(type);
  }

  #withFields(symbols) {
    const required = symbols.filter((each) => !isOptional(each)).map(this.#nameOf);
    const optional = symbols.filter(isOptional).map(this.#nameOf);
    const key = `${required.sort()}?${optional.sort()}`;
    if (!this.#byFields.has(key)) {
      const fields = new Set([...required, ...optional]);
      const shape = { required, optional, fields, asked: new Set(fields), hidden: new Set() };
      this.#byFields.set(key, shape);
      for (const name of fields) this.#byField.set(name, [...(this.#byField.get(name) ?? []), shape]);
    }
    return this.#byFields.get(key);
  }
}

const fieldsOf = (shapes) => shapes.flatMap(({ fields }) => [...fields]);

/** A copy has the fields that the type of its original hides, and so has a copy of that. */
function carryHiddenFields(copies, own) {
  for (const { originals, copy } of copies)
    for (const { asked } of originals) for (const name of asked) if (own.has(name)) copy.hidden.add(name);
  for (let isGrowing = true; isGrowing;) {
    isGrowing = false;
    for (const { originals, copy } of copies) {
      const { size } = copy.hidden;
      for (const { hidden } of originals) for (const name of hidden) copy.hidden.add(name);
      isGrowing ||= copy.hidden.size > size;
    }
  }
}

/** The rivals of each of the `own` names. `renamed` has the new names of some fields, by their nodes. */
export function rivalFieldsIn(program, own, renamed = new Map()) {
  const nameOf = (symbol) => renamed.get(symbol.declarations?.[0]) ?? symbol.name;
  const shapes = new Shapes(program.getTypeChecker(), nameOf);
  const unions = new Set();
  const questions = [];
  const merges = [];
  for (const file of sourceFilesOf(program))
    eachNode(file, (node) => {
      if (!ts.isExpression(node) && !ts.isTypeNode(node) && !ts.isClassDeclaration(node)) return;
      const cases = shapes.at(node);
      if (cases.length > 1) unions.add(cases);
      if (isInTest(node) && ts.isStringLiteral(node.left))
        questions.push({ of: shapes.at(node.right), names: [renamed.get(node.left) ?? node.left.text] });
      if (ts.isAsExpression(node)) questions.push({ of: shapes.at(node.expression), names: fieldsOf(cases) });
      const parts = mergedBy(node).flatMap((part) => shapes.at(part));
      if (parts.length > 0) merges.push({ parts, cases });
    });
  for (const shape of shapes.all) questions.push({ of: [shape], names: shape.optional });
  for (const { parts, cases } of merges) questions.push({ of: parts, names: fieldsOf([...parts, ...cases]) });

  /** Any object at all may be asked for these. */
  const universal = new Set();
  for (const { of, names } of questions) {
    const isOpen = of.some(({ required }) => required.length === 0);
    const sets = isOpen ? [universal] : shapes.passingFor(of).map(({ asked }) => asked);
    for (const name of names) if (own.has(name)) for (const set of sets) set.add(name);
  }
  carryHiddenFields(
    merges.flatMap(({ parts, cases }) => cases.map((copy) => ({ originals: shapes.passingFor(parts), copy }))),
    own,
  );

  const rivals = new Map([...own].map((name) => [name, new Set()]));
  function setApart(some, others) {
    const ownOthers = [...others].filter((name) => own.has(name));
    for (const name of some) if (own.has(name)) for (const other of ownOthers) rivals.get(name).add(other);
  }
  for (const { asked, hidden } of shapes.all) {
    setApart(asked, [...asked, ...hidden]);
    setApart(hidden, asked);
  }
  setApart(universal, own);
  setApart(own, universal);
  // The cases of a union may be compared, or written out as keys.
  for (const cases of unions) setApart(fieldsOf(cases), fieldsOf(cases));
  return rivals;
}
