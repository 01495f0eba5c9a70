import react from "@vitejs/plugin-react";
import type { Plugin } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { defineConfig } from "vitest/config";
import { decoders } from "./scripts/decoders-plugin.js";
import { player } from "./scripts/player-plugin.js";
import { POLICY } from "./src/cli/policy.ts";

const offline = VitePWA({
  registerType: "prompt",
  injectRegister: false,
  manifest: {
    name: "Beatwright",
    short_name: "Beatwright",
    description: "Lay out the moments that matter. A planner fills in the rest.",
    theme_color: "#2f62d9",
    icons: [{ src: "icon.svg", sizes: "any", type: "image/svg+xml" }],
  },
  workbox: {
    globPatterns: ["**/*.{html,js,css,json,svg,webp,woff2}"],
    inlineWorkboxRuntime: true,
    clientsClaim: true,
    // It answers for the studio's own files alone. Other pages may lie beside them, such as an exported story.
    navigateFallback: null,
    ignoreURLParametersMatching: [/^/],
  },
});

const policy: Plugin = {
  name: "policy",
  apply: "build",
  transformIndexHtml: () => [
    { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: POLICY }, injectTo: "head-prepend" },
  ],
};

export default defineConfig({
  base: "./",
  plugins: [react(), player(), decoders(), offline, policy],
  worker: { format: "es", plugins: () => [decoders()] },
  optimizeDeps: { entries: ["index.html", "src/workers/*.worker.ts"] },
  build: { outDir: "dist/studio", chunkSizeWarningLimit: 1200, assetsInlineLimit: 0 },
  test: {
    include: ["src/**/*.test.ts", "test/**/*.test.ts"],
    testTimeout: 240_000,
    maxWorkers: 2,
    isolate: false,
    tags: [
      { name: "slow", description: "Takes over a second or needs the build, so `test:quick` leaves it to `npm test`." },
      { name: "soak", description: "A long run, for `test:soak` alone.", timeout: 900_000 },
    ],
  },
});
