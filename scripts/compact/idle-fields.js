// Leaves out the fields that only the studio reads, and takes those that only the studio gives for undefined, so that the
// minifier can drop the code that hangs on them.
import { Visitor } from "vite";
import { edited, parse } from "./syntax.js";

/** Whether working out a value does nothing else. Like the bundler, it takes for granted that reading a field does not. */
function isPure(node) {
  switch (node.type) {
    case "Identifier":
    case "ThisExpression":
    case "Literal":
    case "ArrowFunctionExpression":
    case "FunctionExpression":
      return true;
    case "MemberExpression":
      return isPure(node.object) && isPure(node.property);
    case "ChainExpression":
      return isPure(node.expression);
    case "UnaryExpression":
      return node.operator !== "delete" && isPure(node.argument);
    case "BinaryExpression":
    case "LogicalExpression":
      return isPure(node.left) && isPure(node.right);
    case "ConditionalExpression":
      return [node.test, node.consequent, node.alternate].every(isPure);
    case "TemplateLiteral":
      return node.expressions.every(isPure);
    case "ArrayExpression":
      return node.elements.every((each) => each && isPure(each));
    case "ObjectExpression":
      return node.properties.every(({ type, key, value }) => type === "Property" && isPure(key) && isPure(value));
    default:
      return false;
  }
}

/** What follows `a?.b` is passed over if there is no `a`, as it would not be after a plain `undefined`. */
const mayStopShort = (node) => node.type === "MemberExpression" && (node.optional || mayStopShort(node.object));

/** Each use of a field in some code: its `name`, whether it `reads` or `writes`, and the `edit` that would do without it. */
function usesIn(code) {
  const uses = [];
  const targets = new Set();
  const plainTargets = new Set();
  const replaced = ({ start, end }, text) => ({ start, end, text });
  const declared = (node) => {
    const edit = !node.value || isPure(node.value) ? replaced(node, "") : undefined;
    if (!node.computed) uses.push({ name: node.key.name, writes: true, edit });
  };
  const spelled = (name) => uses.push({ name, reads: true, writes: true });
  new Visitor({
    MethodDefinition: declared,
    PropertyDefinition: declared,
    Literal: ({ value }) => spelled(value),
    TemplateElement: ({ value }) => spelled(value.cooked),
    UpdateExpression: ({ argument }) => targets.add(argument),
    UnaryExpression: ({ operator, argument }) => operator === "delete" && targets.add(argument),
    ArrayPattern: ({ elements }) => elements.forEach((each) => targets.add(each)),
    AssignmentPattern: ({ left }) => targets.add(left),
    RestElement: ({ argument }) => targets.add(argument),
    ObjectPattern({ properties }) {
      for (const { key, value } of properties.filter(({ type }) => type === "Property")) {
        uses.push({ name: key.name, reads: true });
        targets.add(value);
      }
    },
    ObjectExpression({ properties, end }) {
      properties.forEach(({ type, key, value, computed, start }, i) => {
        if (type !== "Property" || computed) return;
        const edit = replaced({ start, end: properties[i + 1]?.start ?? end - 1 }, "");
        uses.push({ name: key.name, writes: true, edit: isPure(value) ? edit : undefined });
      });
    },
    AssignmentExpression(node) {
      const { operator, left, right } = node;
      if (operator !== "=" || left.type !== "MemberExpression" || left.computed) return targets.add(left);
      plainTargets.add(left);
      const edit = replaced(node, `(${code.slice(right.start, right.end)})`);
      return uses.push({ name: left.property.name, writes: true, edit: isPure(left) ? edit : undefined });
    },
    MemberExpression(node) {
      if (node.computed || plainTargets.has(node)) return;
      const edit = isPure(node) && !mayStopShort(node) ? replaced(node, "(void 0)") : undefined;
      uses.push({ name: node.property.name, reads: true, writes: targets.has(node), edit });
    },
  }).visit(parse(code));
  return uses;
}

/** Of edits that lie within one another, the outer ones. */
function outermost(edits) {
  const kept = [];
  for (const edit of edits.toSorted((a, b) => a.start - b.start || b.end - a.end))
    if (!(edit.start < kept.at(-1)?.end)) kept.push(edit);
  return kept;
}

/** Some codes, less the fields and methods with `free` names that none of them reads, or that none of them writes. */
export function withoutIdleFields(codes, free) {
  const uses = codes.map((code) => usesIn(code).filter(({ name }) => free.has(name)));
  const namesThat = (does) => new Set(uses.flat().flatMap((use) => (use[does] ? use.name : [])));
  const [read, written] = ["reads", "writes"].map(namesThat);
  const editOf = ({ name, edit }) => (edit && !(read.has(name) && written.has(name)) ? edit : []);
  return codes.map((code, i) => edited(code, outermost(uses[i].flatMap(editOf))));
}
