// Runs capture.ts, which the ordinary test run does not match.
import { defineConfig } from "@playwright/test";
import baseConfig from "../../playwright.config.ts";

export default defineConfig(baseConfig, {
  testDir: ".",
  testMatch: "capture.ts",
  outputDir: "../../test-results/capture",
  timeout: 600_000,
  expect: { timeout: 20_000 },
  reporter: "list",
});
