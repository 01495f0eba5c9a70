// The top-level statements of a chunk, and which of them must come before which. It is taken for granted that making
// one variable's value changes no other's, as it is when the bundler leaves out those that nothing uses.
import { parse, scopesOf } from "./syntax.js";

const isPlainClass = (node) =>
  node?.type === "ClassExpression" &&
  node.body.body.every(({ type, computed }) => type === "MethodDefinition" && !computed);

/** Whether a value is made without reading any variable, so that it may be made at any time. */
function isInert(node) {
  switch (node?.type) {
    case undefined:
    case "Literal":
    case "ArrowFunctionExpression":
    case "FunctionExpression":
    case "FunctionDeclaration":
      return true;
    case "ClassExpression":
      return isPlainClass(node) && !node.superClass;
    case "ArrayExpression":
      return node.elements.every(isInert);
    case "ObjectExpression":
      return node.properties.every(({ type, computed, value }) => type === "Property" && !computed && isInert(value));
    default:
      return false;
  }
}

const valueOf = ({ node }) => (node.type === "VariableDeclarator" && node.id.type === "Identifier" ? node.init : node);

/** All the statements that some code could come to, if it ran every function that it names. */
function reachOf(statement) {
  const reached = new Set(statement.uses);
  for (const { uses } of reached) for (const used of uses) reached.add(used);
  return [...reached];
}

/** One for each variable, each with its `text` and the others that it `needs` as the chunk loads. */
export function statementsOf(code) {
  const program = parse(code);
  const statements = program.body
    .flatMap((node) => (node.type === "VariableDeclaration" ? node.declarations : node))
    .map((node) => {
      const text = code.slice(node.start, node.end);
      return { node, text: node.type === "VariableDeclarator" ? `let ${text};` : text, uses: new Set() };
    });
  const statementAt = ({ start }) => statements.find(({ node }) => start < node.end);
  const { variables, set } = scopesOf(program).find(({ type }) => type === "module");
  for (const { identifiers, references } of variables)
    for (const { identifier } of references) statementAt(identifier).uses.add(statementAt(identifiers[0]));

  const commands = statements.filter(({ node }) => node.type.endsWith("Statement"));
  function needsOf(statement) {
    const value = valueOf(statement);
    if (isInert(value)) return [];
    const base = isPlainClass(value) && set.get(value.superClass.name);
    if (base) return [statementAt(base.identifiers[0])];
    const reach = reachOf(statement);
    return [...reach, ...commands.filter(({ uses }) => reach.some((each) => uses.has(each)))];
  }
  for (const statement of statements)
    statement.needs = needsOf(statement).filter(
      (need) => need.node.start < statement.node.start || isInert(valueOf(need)),
    );
  return statements;
}

/** The same order, but that each statement waits for those that it needs. The list of exports is last. */
export function inWorkingOrder(statements) {
  const isExport = ({ node }) => node.type === "ExportNamedDeclaration";
  const placed = new Set();
  const waiting = [];
  const firstReady = () => waiting.findIndex(({ needs }) => needs.every((need) => placed.has(need)));
  for (const statement of statements.filter((each) => !isExport(each))) {
    waiting.push(statement);
    for (let i = firstReady(); i >= 0; i = firstReady()) placed.add(...waiting.splice(i, 1));
  }
  return [...placed, ...statements.filter(isExport)];
}
