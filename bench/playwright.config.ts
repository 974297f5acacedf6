import { defineConfig } from "@playwright/test";
import base from "../playwright.config.ts";

export default defineConfig(base, { testDir: ".", testMatch: "*.bench.ts", workers: 1, timeout: 1_800_000, reporter: "dot", use: { bypassCSP: true } });
