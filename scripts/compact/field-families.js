// Two fields may have the same name and nothing else in common, such as the `cast` of a card, which a schema names, and
// the `cast` of a step of a plan. A "family" is the declarations that must be spelled alike, since one object could be
// made by one of them and read by another. Only a family that something outside the code spells has to keep its name.
import ts from "typescript";
import { flowsAt, isEmpty, meetingsIn } from "./flows.js";
import { isWantedInEarnest, lostTypesIn } from "./lost-types.js";
import { fieldsNamedBy, isBlindMention, spellingOf } from "./mentions.js";
import { isMember, isOutside, keptBy } from "./own-names.js";
import { eachNode, sourceFilesOf } from "./program.js";
import { widestCasesOf } from "./types.js";

/** Stands in the family of the declarations that keep their names. */
const KEPT = {};
/** The language itself looks for methods with these names. */
const PROTOCOLS = new Set(["toString", "valueOf", "toJSON", "then", "next", "return"]);

class Families {
  #parents = new Map();

  headOf(node) {
    const parent = this.#parents.get(node);
    if (!parent) return node !== KEPT && isOutside(node) ? KEPT : node;
    const head = this.headOf(parent);
    this.#parents.set(node, head);
    return head;
  }

  /** Joins some symbols and some nodes. A field that has no declaration is made of a string, as in a `Record`. */
  join(fields, ...nodes) {
    const declarations = fields.flatMap((field) => (field.declarations?.length ? field.declarations : KEPT));
    const heads = new Set([...nodes, ...declarations].map((each) => this.headOf(each)));
    const [first] = heads.has(KEPT) ? [KEPT] : heads;
    for (const head of heads) if (head !== first) this.#parents.set(head, first);
  }
}

/** For a type and a name, the fields of that name that its values may have: its own, or else any that it hides. */
function fieldFinder(meetings) {
  const records = new Map();
  const sourcesById = new Map();
  function recordOf(type) {
    if (records.has(type)) return records.get(type);
    // An object literal has several types in turn, which share a symbol.
    const id = type.symbol?.flags & ts.SymbolFlags.ObjectLiteral ? type.symbol : type;
    if (!sourcesById.has(id)) sourcesById.set(id, new Set());
    const fields = new Map(type.getProperties().map((field) => [field.name, field]));
    return records.set(type, { fields, sources: sourcesById.get(id) }).get(type);
  }
  for (const [given, wanted] of meetings) recordOf(wanted).sources.add(recordOf(given));
  return (type, name) => {
    const reached = new Set([recordOf(type)]);
    for (const { fields, sources } of reached) if (!fields.has(name)) for (const source of sources) reached.add(source);
    return [...reached].flatMap(({ fields }) => fields.get(name) ?? []);
  };
}

function joinMeetings(families, meetings) {
  const fieldsCalled = fieldFinder(meetings);
  for (const [given, wanted] of meetings) {
    for (const field of wanted.getProperties()) families.join([field, ...fieldsCalled(given, field.name)]);
    // An object that is taken for a table, or the reverse.
    if (wanted.getStringIndexType()) families.join(given.getProperties(), KEPT);
    if (given.getStringIndexType()) families.join(wanted.getProperties(), KEPT);
  }
}

/** Each family that need not keep its name, as a list of its declarations and of the nodes that mention it. */
export function freeFamiliesIn(program) {
  const checker = program.getTypeChecker();
  const families = new Families();
  const nodes = [];
  const flows = [];
  const earnestFlows = [];
  const blindNames = new Set();

  function noteFields(node) {
    const { names, of: holder } = keptBy(node, checker);
    const holders = holder ? widestCasesOf(checker.getTypeAtLocation(holder), checker) : [];
    for (const name of names)
      families.join(
        holders.flatMap((type) => type.getProperty(name) ?? []),
        KEPT,
      );
    const named = fieldsNamedBy(node, checker);
    if (named.length > 0) families.join(named, node);
    else if (isBlindMention(node, checker)) blindNames.add(spellingOf(node).text);
    const declares = node.name && ts.isIdentifier(node.name) && isMember(node);
    if (declares || named.length > 0) nodes.push(node);
    if (!declares) return;
    const type = checker.getTypeAtLocation(node);
    const isProtocol = PROTOCOLS.has(node.name.text) && type.getCallSignatures().length > 0;
    const isSchema = type.getProperty("~run") !== undefined;
    if (isProtocol || isSchema) families.join([], node, KEPT);
  }

  function noteFlows(node) {
    earnestFlows.push(...flowsAt(node, checker));
    const isGiven = ts.isExpression(node) && !ts.isPropertyAccessExpression(node.parent) && !isEmpty(node);
    const wanted = isGiven && checker.getContextualType(node);
    if (wanted)
      (isWantedInEarnest(node, checker) ? earnestFlows : flows).push([checker.getTypeAtLocation(node), wanted]);
  }

  for (const file of sourceFilesOf(program)) for (const note of [noteFields, noteFlows]) eachNode(file, note);
  joinMeetings(families, meetingsIn([...flows, ...earnestFlows], checker));
  for (const type of lostTypesIn(earnestFlows, checker)) families.join(type.getProperties(), KEPT);
  for (const node of nodes) if (blindNames.has(spellingOf(node).text)) families.join([], node, KEPT);

  const free = new Map();
  for (const node of nodes) {
    const head = families.headOf(node);
    if (head !== KEPT) (free.get(head) ?? free.set(head, []).get(head)).push(node);
  }
  return [...free.values()];
}
