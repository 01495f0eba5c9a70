import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/chromium.js";

const PORT = Number(process.env.PORT ?? 4799);

export default defineConfig({
  testDir: "e2e",
  timeout: 240_000,
  expect: { timeout: 40_000 },
  workers: 2,
  fullyParallel: true,
  forbidOnly: !!process.env.CI,
  reporter: "list",
  use: {
    baseURL: `http://127.0.0.1:${PORT}/`,
    viewport: { width: 1440, height: 900 },
    launchOptions: launchOptions(),
    serviceWorkers: "block",
    actionTimeout: 40_000,
    screenshot: "only-on-failure",
  },
  webServer: { command: `node dist/cli/main.js studio --no-open --port ${PORT}`, port: PORT },
});
