import { build } from "vite";

const NAME = "player.js";

async function buildPlayer() {
  const [{ output }] = await build({
    configFile: false,
    logLevel: "warn",
    publicDir: false,
    build: { write: false, minify: true, lib: { entry: "src/player/main.ts", formats: ["iife"], name: "player" } },
  });
  return output[0].code;
}

/** Puts the stand-alone player among the studio's files, as one script that an export can take in whole. */
export const player = () => ({
  name: "player",
  async generateBundle() {
    this.emitFile({ type: "asset", fileName: NAME, source: await buildPlayer() });
  },
  configureServer({ middlewares }) {
    middlewares.use(`/${NAME}`, (_, response, next) => buildPlayer().then((code) => response.end(code), next));
  },
});
