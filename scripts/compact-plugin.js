// Makes the runtime smaller than the bundler's minifier does alone. test/built-runtime.test.ts holds the result to the source.
import { resolve } from "node:path";
import { minify } from "@swc/core";
import { minifySync } from "vite";
import { withArrows } from "./compact/arrows.js";
import { reordered } from "./compact/declaration-order.js";
import { fieldsFor, hasMarks, nameInTurn } from "./compact/field-names.js";
import { rivalFieldsIn } from "./compact/field-rivals.js";
import { withoutIdleFields } from "./compact/idle-fields.js";
import { ownNamesIn } from "./compact/own-names.js";
import { withMembersNumbered } from "./compact/member-names.js";
import { programOf } from "./compact/program.js";
import { withoutUnusedMethods } from "./compact/unused-methods.js";
import { withRepeatingNames } from "./compact/variable-names.js";

function minified(code, options) {
  const result = minifySync("chunk.js", code, { module: true, ...options });
  if (result.errors.length > 0) throw new Error(result.errors[0].message);
  return result;
}

/** The name of every field and method in some code, which the minifier lists as it renames them. */
const fieldsIn = (code) => Object.keys(minified(code, { mangleProps: { include: /./, quoted: true } }).mangleCache);

/** The fields that libraries use. The type checker does not see their code. */
const libraryFieldsIn = ({ modules }) =>
  Object.entries(modules).flatMap(([id, { code }]) => (id.includes("node_modules") ? fieldsIn(code) : []));

/** The code with other names for its fields, given as pairs of the old and the new. */
function withFieldsRenamed(code, pairs) {
  const cache = Object.fromEntries(pairs);
  const include = new RegExp(`^(${Object.keys(cache).join("|")})$`);
  return minified(code, { mangleProps: { include, cache, quoted: true } }).code;
}

/** Each `a as b` of an import or an export, as a pair. A plain `a` is its own partner. */
const pairsIn = (list) => list.split(",").map((each) => [each.split(" as ")[0], each.split(" as ").at(-1)]);

/** The shared chunk exports each thing by the name that it has within, which spares it a list of other names. */
function exportAsNamed(shared, entries) {
  const [list] = /(?<=export\{)[^}]*(?=\};?\s*$)/.exec(shared.code);
  const inner = new Map(pairsIn(list).map(([own, exported]) => [exported, own]));
  shared.code = shared.code.replace(list, () => [...inner.values()].sort().join());
  const imported = (imports) => pairsIn(imports).map(([exported, own]) => `${inner.get(exported)} as ${own}`);
  for (const entry of entries) entry.code = entry.code.replace(/(?<=^import\{)[^}]*/, (all) => imported(all).join());
}

/** The same code, in the order and with the names of variables and `fields` that gzip does best with. */
function arrangedForGzip(code, fields) {
  if (hasMarks(code)) throw new Error("The code has a character that is kept for marking fields.");
  const marked = withFieldsRenamed(
    code,
    fields.map(({ original, mark }) => [original, mark]),
  );
  const ordered = reordered(minified(withArrows(marked)).code);
  const named = withRepeatingNames(minified(ordered).code, fields);
  return minified(named, { compress: false, mangle: false }).code;
}

/** Twice, since what is left out may be all that used something else. The shared chunk is the first. */
function dropWhatIsIdle(chunks, own, free) {
  const codes = () => chunks.map(({ code }) => code);
  for (let round = 0; round < 2; round++) {
    chunks[0].code = withoutUnusedMethods(codes(), own);
    for (const [i, code] of withoutIdleFields(codes(), free).entries())
      chunks[i].code = minified(code, { mangle: false }).code;
  }
}

async function compactChunks(bundle, rivals, free) {
  const entries = Object.values(bundle).filter(({ isEntry }) => isEntry);
  const core = bundle["core.js"];
  const chunks = [core, ...entries];
  const names = new Set(chunks.flatMap(({ code }) => fieldsIn(code)));
  const fields = fieldsFor(names, rivals, new Set(chunks.flatMap(libraryFieldsIn)));
  dropWhatIsIdle(chunks, rivals, free);
  // SWC is the better at writing out what is used only once, and the bundler's minifier at naming.
  const options = { module: true, mangle: false, compress: { passes: 3, sequences: false } };
  for (const chunk of chunks) chunk.code = (await minify(chunk.code, options)).code;
  core.code = arrangedForGzip(core.code, fields);
  nameInTurn(fields);
  const shortened = fields.map(({ original, name }) => [original, name]);
  for (const entry of entries) entry.code = withFieldsRenamed(entry.code, shortened);
  exportAsNamed(core, entries);
}

export function compact() {
  let numbered;
  let rivals;
  return {
    name: "compact",
    buildStart({ input }) {
      const program = programOf(Object.values(input));
      numbered = withMembersNumbered(program);
      const own = new Set([...ownNamesIn(program), ...numbered.names.values()]);
      rivals = rivalFieldsIn(program, own, numbered.names);
    },
    load: (id) => numbered.texts.get(resolve(id)),
    generateBundle: (_, bundle) => compactChunks(bundle, rivals, new Set(numbered.names.values())),
  };
}
