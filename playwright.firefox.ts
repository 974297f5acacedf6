// The main flows in the system's Firefox, by WebDriver BiDi: npx playwright test --config playwright.firefox.ts
// Playwright 1.65 and later need a command that Firefox 153 lacks. For it, first run: npm install --no-save @playwright/test@1.64.1
import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";
import base from "./playwright.config.ts";
import { FIREFOX_DOWNLOADS } from "./tests/support/download.ts";

const executablePath = process.env.FIREFOX ?? execSync("command -v firefox-esr || command -v firefox", { encoding: "utf8" }).trim();

export default defineConfig(base, { grep: /@main/, use: { browserName: "firefox", channel: "moz-firefox", launchOptions: { executablePath, downloadsPath: FIREFOX_DOWNLOADS } } });
