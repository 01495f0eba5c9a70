// Reading and editing a bundled chunk.
import { analyze } from "eslint-scope";
import { parseSync } from "vite";

export function parse(code) {
  const { program, errors } = parseSync("chunk.js", code, { sourceType: "module", range: true, preserveParens: false });
  if (errors.length > 0) throw new Error(errors[0].message);
  return program;
}

export const scopesOf = (program) => analyze(program, { ecmaVersion: 2023, sourceType: "module" }).scopes;

/** Each edit is `{ start, end, text }`. None may overlap another. */
export function edited(code, edits) {
  const parts = [];
  let from = 0;
  for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    parts.push(code.slice(from, start), text);
    from = end;
  }
  return parts.join("") + code.slice(from);
}
