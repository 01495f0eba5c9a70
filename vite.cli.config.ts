import { defineConfig } from "vite";

/** The command line and the library, with their dependencies bundled in, so that the package installs nothing. */
export default defineConfig({
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: true,
    target: "node20",
    outDir: "dist/cli",
    rolldownOptions: {
      input: { main: "src/cli/main.ts", engine: "src/engine/index.ts" },
      output: { chunkFileNames: "[name]-[hash].js" },
    },
  },
});
