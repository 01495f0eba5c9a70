import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "vite";
import { scratch } from "./measure.js";

async function buildInside() {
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

let address;

/** Builds inside.js once, and returns its address. */
export const buildEngine = () => (address ??= buildInside());

export const loadEngine = async () => import(await buildEngine());
