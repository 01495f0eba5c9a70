import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "vite";
import { scratch } from "./measure.js";

/** Builds inside.js, and returns its address. */
export async function buildEngine() {
  const output = { entryFileNames: "inside.mjs" };
  await build({
    configFile: false,
    logLevel: "silent",
    publicDir: false,
    ssr: { noExternal: true },
    build: { ssr: "bench/inside.js", outDir: scratch, emptyOutDir: false, rolldownOptions: { output } },
  });
  return pathToFileURL(join(scratch, "inside.mjs")).href;
}

export const loadEngine = async () => import(await buildEngine());
