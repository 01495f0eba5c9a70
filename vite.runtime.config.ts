import { readFileSync } from "node:fs";
import typescript from "typescript";
import { defineConfig, type Plugin } from "vite";
import { compact } from "./scripts/compact-plugin.js";
import { languageTables } from "./scripts/language-tables-plugin.js";
import { lessOfValibot } from "./scripts/valibot-plugin.js";

/** The public types are all in these files. */
const declarations: Plugin = {
  name: "declarations",
  generateBundle() {
    for (const name of ["index", "background", "api"]) {
      const { outputText } = typescript.transpileDeclaration(readFileSync(`src/engine/${name}.ts`, "utf8"), {});
      this.emitFile({ type: "asset", fileName: `${name}.d.ts`, source: outputText });
    }
  },
};

/** What a game imports, which depends on nothing. */
export default defineConfig({
  publicDir: false,
  plugins: [declarations, languageTables, lessOfValibot, compact()],
  build: {
    target: "es2023",
    outDir: "dist/runtime",
    lib: { entry: { index: "src/engine/index.ts", background: "src/engine/background.ts" }, formats: ["es"] },
    rolldownOptions: {
      // No module does anything by being loaded.
      treeshake: { moduleSideEffects: false, propertyReadSideEffects: false },
      checks: { pluginTimings: false },
      output: {
        minify: true,
        // Mixing `var` with the `let` of every function compresses worse.
        topLevelVar: false,
        comments: { annotation: false },
        chunkFileNames: "[name].js",
        codeSplitting: { groups: [{ name: "core", test: /engine.runtime/ }] },
      },
    },
  },
});
