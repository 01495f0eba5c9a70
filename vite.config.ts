import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";

export default defineConfig({
  base: "./",
  plugins: [react()],
  worker: { format: "es" },
  optimizeDeps: { entries: ["index.html", "src/workers/*.worker.ts"] },
  build: { outDir: "dist/studio", chunkSizeWarningLimit: 1200, assetsInlineLimit: 0 },
  test: { include: ["src/**/*.test.ts", "test/**/*.test.ts"], testTimeout: 60_000 },
});
