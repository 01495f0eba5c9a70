import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/chromium.js";

const PORT = Number(process.env.PORT ?? 4799);

// With no graphics card, pixels are most of a test's time. The layout is the same with fewer, and pictures for people get all.
const isSharp = !!process.env.SHOTS;
const launch = launchOptions();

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
    deviceScaleFactor: isSharp ? 1 : 0.5,
    launchOptions: {
      ...launch,
      args: [...launch.args, ...(isSharp ? [] : ["--webgl-msaa-sample-count=0", "--webgl-antialiasing-mode=none"])],
    },
    serviceWorkers: "block",
    actionTimeout: 40_000,
    screenshot: "only-on-failure",
  },
  webServer: { command: `node dist/cli/main.js studio --no-open --port ${PORT}`, port: PORT },
});
