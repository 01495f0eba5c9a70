// Makes the runtime smaller than the bundler's minifier does alone. test/built-runtime.test.ts holds the result to the source.
import { resolve } from "node:path";
import { minify } from "@swc/core";
import { minifySync } from "vite";
import { withArrows } from "./compact/arrows.js";
import { reordered } from "./compact/declaration-order.js";
import { rivalFieldsIn } from "./compact/field-rivals.js";
import { ownNamesIn } from "./compact/own-names.js";
import { withMembersNumbered } from "./compact/member-names.js";
import { programOf } from "./compact/program.js";
import { withRepeatingNames } from "./compact/variable-names.js";

/** By how often they come in minified code. */
const LETTERS = [..."etnriaoscludfpmhgvybxSCwTEDOkAjMNPFILRzBVHUWGKqJYXZQ$_"];

/** Names of one letter and then of two. Those of the commonest letters come first, since they compress best. */
function shortNames() {
  const pairs = LETTERS.flatMap((first, i) => LETTERS.map((second, j) => ({ name: first + second, rank: i + j })));
  return [...LETTERS, ...pairs.sort((a, b) => a.rank - b.rank).map(({ name }) => name)];
}

function minified(code, options) {
  const result = minifySync("chunk.js", code, { module: true, ...options });
  if (result.errors.length > 0) throw new Error(result.errors[0].message);
  return result;
}

/** The name of every field and method in some code, which the minifier lists as it renames them. */
const fieldsIn = (code) => Object.keys(minified(code, { mangleProps: { include: /./, quoted: true } }).mangleCache);

/** Nearly every use of a field's name, which is enough to rank them. */
const FIELD = /(?<=[\w?)\]]\.)\w+|\w+(?=:)/g;

/** The fields that libraries use. The type checker does not see their code. */
const libraryFieldsIn = ({ modules }) =>
  Object.entries(modules).flatMap(([id, { code }]) => (id.includes("node_modules") ? fieldsIn(code) : []));

/** A short name for each field that has `rivals`, the same in all chunks. The commoner it is in the first, the shorter. */
function renaming(chunks, rivals) {
  const fields = new Set(chunks.flatMap(({ code }) => fieldsIn(code)));
  const counts = new Map([...fields].filter((name) => rivals.has(name)).map((name) => [name, 0]));
  for (const [name] of chunks[0].code.matchAll(FIELD)) if (counts.has(name)) counts.set(name, counts.get(name) + 1);
  const free = shortNames().filter((name) => rivals.has(name) || !fields.has(name));
  const ofLibraries = new Set(chunks.flatMap(libraryFieldsIn));
  const chosen = new Map();
  for (const [name] of [...counts].sort((a, b) => b[1] - a[1])) {
    const others = ofLibraries.has(name) ? chosen.keys() : [...rivals.get(name), ...ofLibraries];
    const taken = new Set([...others].map((other) => chosen.get(other)));
    chosen.set(
      name,
      free.find((short) => !taken.has(short)),
    );
  }
  return Object.fromEntries(chosen);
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

/** The same code, in the order and with the names of variables that gzip does best with. */
function arrangedForGzip(code) {
  const ordered = reordered(minified(withArrows(code)).code);
  const named = withRepeatingNames(minified(ordered).code);
  return minified(named, { compress: false, mangle: false }).code;
}

async function compactChunks(bundle, rivals) {
  const entries = Object.values(bundle).filter(({ isEntry }) => isEntry);
  const chunks = [bundle["core.js"], ...entries];
  const cache = renaming(chunks, rivals);
  const include = new RegExp(`^(${Object.keys(cache).join("|")})$`);
  for (const chunk of chunks) {
    // SWC is the better at writing out what is used only once, and the bundler's minifier at naming.
    const inlined = await minify(chunk.code, {
      module: true,
      mangle: false,
      compress: { passes: 3, sequences: false },
    });
    chunk.code = minified(inlined.code, { mangleProps: { include, cache, quoted: true } }).code;
  }
  bundle["core.js"].code = arrangedForGzip(bundle["core.js"].code);
  exportAsNamed(bundle["core.js"], entries);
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
    generateBundle: (_, bundle) => compactChunks(bundle, rivals),
  };
}
