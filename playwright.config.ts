import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

// npx puts the npm package's launcher, also called stockfish, ahead of the native engine.
process.env.PATH = process.env.PATH?.split(":").filter((folder) => !folder.includes("node_modules")).join(":");

const chromium =
  process.env.CHROMIUM ?? execSync("command -v chromium || command -v google-chrome", { encoding: "utf8" }).trim();

// Chromium draws its own toolbar with a web page, which costs as much as ours. This list replaces Playwright's.
const OFF = "InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxAimPopup,WebUIOmniboxPopup,WebUIReloadButton,AimEnabled,HttpsUpgrades,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,Translate";

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 10_000 },
  reporter: "dot",
  use: { launchOptions: { executablePath: chromium, args: [`--disable-features=${OFF}`] }, serviceWorkers: "block", viewport: { width: 1280, height: 800 }, actionTimeout: 15_000 },
});
