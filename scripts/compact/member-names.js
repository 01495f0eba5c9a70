// Gives each sealed member of a class a name of its own, which the build then shortens like any other.
// This also shortens a member that has the name of a field of a schema or of the public API.
import { resolve } from "node:path";
import ts from "typescript";
import { eachNode, sourceFilesOf } from "./program.js";
import { sealedMembersIn } from "./sealed-members.js";
import { edited } from "./syntax.js";

/** What an identifier declares or uses, and how to write it when that has another name. */
function mentionBy(node, checker) {
  const { parent, text } = node;
  if (ts.isShorthandPropertyAssignment(parent))
    return { symbol: checker.getShorthandAssignmentValueSymbol(parent), written: (name) => `${text}: ${name}` };
  const isShorthand = ts.isBindingElement(parent) && parent.name === node && !parent.propertyName;
  if (isShorthand && ts.isObjectBindingPattern(parent.parent))
    return {
      symbol: checker.getTypeAtLocation(parent.parent).getProperty(text),
      written: (name) => `${name}: ${text}`,
    };
  return { symbol: checker.getSymbolAtLocation(node), written: (name) => name };
}

function mentionsIn(file, checker) {
  const mentions = [];
  eachNode(file, (node) => {
    if (!ts.isIdentifier(node)) return;
    const { symbol, written } = mentionBy(node, checker);
    mentions.push({ node, declarations: symbol?.declarations ?? [], written });
  });
  return mentions;
}

/** The new text of each file, by its path, and the name that it gives to each member, by its declaration. */
export function withMembersNumbered(program) {
  const checker = program.getTypeChecker();
  const mentions = new Map(sourceFilesOf(program).map((file) => [file, mentionsIn(file, checker)]));
  const sealed = sealedMembersIn(program);
  // One mention may stand for several declarations: of a getter and a setter, or of the members of a union.
  const shared = new Set(
    [...mentions.values()].flat().flatMap(({ declarations }) => (declarations.length > 1 ? declarations : [])),
  );

  const members = [...sealed.values()].flat().filter((each) => !shared.has(each));
  const names = new Map(members.map((member, i) => [member, `member_${i}`]));

  const editsFor = ({ node, declarations: [member], written }) =>
    names.has(member) ? { start: node.getStart(), end: node.end, text: written(names.get(member)) } : [];
  return {
    texts: new Map(
      [...mentions].map(([file, all]) => [resolve(file.fileName), edited(file.text, all.flatMap(editsFor))]),
    ),
    names,
  };
}
