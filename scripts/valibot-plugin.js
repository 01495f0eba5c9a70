// Leaves out of the runtime the parts of valibot that the engine never looks at. src/engine/model/shape.ts words every
// fault itself, from an issue's type, what was expected and received, and the keys of its path.

/** What to find, and what to put in its place. */
const CUTS = [
  // For other libraries, for asynchronous schemas, and for looking up translated messages.
  [/return _standardSchema\(/g, "return ("],
  [/^\t\t(reference: [\w$]+|async: false),\n/gm, ""],
  [/^\t\t(lang|abortEarly|abortPipeEarly): config\$1\.\w+,?\n/gm, ""],
  [/\/\* @__PURE__ \*\/ getGlobalConfig\(config\$1\)/g, "(config$$1 ?? {})"],
  // Its own wording.
  [/^\t\tmessage: `Invalid \$\{label\}.*\n/gm, ""],
  // All but the key of each step of a path.
  [/type: "\w+",\s+origin: "\w+",\s+input,\s+(key.*),\s+value: .*/g, "$1"],
  // JSON has no dates.
  [/[\w.]+ instanceof Date \? [\w.]+\.toJSON\(\) : /g, ""],
];

export const lessOfValibot = {
  name: "less-of-valibot",
  transform(code, id) {
    if (!id.endsWith("/valibot/dist/index.mjs")) return undefined;
    return CUTS.reduce((rest, [pattern, replacement]) => {
      if (rest.search(pattern) < 0) throw new Error(`This version of valibot has nothing like ${pattern}.`);
      return rest.replace(pattern, replacement);
    }, code);
  },
};
