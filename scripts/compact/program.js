// The engine's source, as the type checker sees it.
import { resolve } from "node:path";
import ts from "typescript";

/** Some modules, and all that they import. `texts` stand in for files, by their paths. */
export function programOf(entries, texts = new Map()) {
  const { options } = ts.getParsedCommandLineOfConfigFile("tsconfig.engine.json", {}, ts.sys);
  // It would bring in React's types.
  delete options.jsx;
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => texts.get(resolve(path)) ?? ts.sys.readFile(path);
  return ts.createProgram(entries, options, host);
}

export const sourceFilesOf = (program) =>
  program.getSourceFiles().filter(({ isDeclarationFile }) => !isDeclarationFile);

export function eachNode(node, visit) {
  visit(node);
  ts.forEachChild(node, (child) => eachNode(child, visit));
}

export const isInTest = (node) => ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.InKeyword;

/** The expressions whose fields a node puts together in one object. */
export function mergedBy(node) {
  if (ts.isObjectLiteralExpression(node))
    return node.properties.filter(ts.isSpreadAssignment).map(({ expression }) => expression);
  return ts.isCallExpression(node) && node.expression.getText() === "Object.assign" ? [...node.arguments] : [];
}
