// The inputs and page actions that capture.ts and golden.spec.ts share.
import { type BrowserContext, type Locator, type Page, expect } from "@playwright/test";
import type { IndexedDbDump } from "../support/browser_storage.ts";

export const DAY_MS = 86_400_000;
/** The browser's time when the capture ends, and when the tests open its files. */
export const CAPTURE_END_TIME = Date.parse("2026-12-20T18:00:00Z");
export const CONTEXT_OPTIONS = { locale: "en-GB", timezoneId: "UTC" };

export const FIRST_LEARNER = "First learner";
export const NAMED_LEARNER = "Learner B";
export const HOMEWORK_TITLE = "Week 1";
export const LESSON_URL = "https://lessons.example/back-rank.md";
export const LICHESS_GAMES_URL = "https://lichess.org/api/games/user/learner_a?*";
export const CHESS_COM_GAMES_URL = "https://api.chess.com/pub/player/learner_b/games";

export const SHARED_LESSON = `+++
format = 1
id = "back-rank"
title = "The back rank"
+++

## Mate on the back rank {#mate}

The pawns shut their own king in. **Give mate.**

\`\`\`exercise
fen = "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1"
goal = "mate in 1"
\`\`\`

## Now as Black {#as-black}

**Give mate.**

\`\`\`exercise
fen = "1r4k1/8/8/8/8/8/5PPP/6K1 b - - 0 1"
goal = "mate in 1"
\`\`\`
`;

/** Aborts every request that leaves the test server. Routes that are added later take precedence. */
export async function blockExternalRequests(context: BrowserContext): Promise<void> {
  await context.route((url) => url.hostname !== "127.0.0.1", (route) => route.abort());
}

export function createTextFile(name: string, text: string): { name: string; mimeType: string; buffer: Buffer } {
  return { name, mimeType: "text/plain", buffer: Buffer.from(text) };
}

export function getSelect(page: Page, name: string): Locator {
  return page.getByRole("combobox", { name: new RegExp(`^${name}`) });
}

export async function selectLearner(page: Page, name: string): Promise<void> {
  await page.goto("#/progress");
  const select = getSelect(page, "Learner");
  await expect(select).toContainText(name);
  if ((await select.locator(":checked").textContent()) === name) return;
  const previousSelect = await select.elementHandle();
  await select.selectOption({ label: name });
  // The app remounts the page for the new learner.
  await previousSelect?.waitForElementState("hidden");
  await expect(select.locator(":checked")).toHaveText(name);
}

/** Opens the "Add games" section of the review page, and fetches the games of `username` from `siteName`. */
export async function fetchGames(page: Page, siteName: string, username: string): Promise<void> {
  await page.goto("#/review");
  await expect(page.getByText("Add games")).toBeVisible();
  if (await getSelect(page, "Site").isHidden()) await page.getByText("Add games").click();
  await getSelect(page, "Site").selectOption({ label: siteName });
  await page.getByLabel("User name or game link").fill(username);
  await page.getByRole("button", { name: "Fetch games" }).click();
}

/** A database in the format of 0.1.0 with over 2,000 events, the length at which the app caches a summary. */
export function createLongHistory(): IndexedDbDump {
  const attempts = [
    ...Array.from({ length: 2100 }, (_, index) => ({ lesson: "board", step: `${index % 7}`, verdict: "solves" })),
    { lesson: "skewer", step: "a", verdict: "wrong" },
    { lesson: "skewer", step: "b", verdict: "wrong" },
  ];
  const events: Record<string, string> = {};
  for (const [index, { lesson, step, verdict }] of attempts.entries()) {
    const at = CAPTURE_END_TIME - (attempts.length - index) * 1000;
    const id = `${at.toString(16).padStart(11, "0")}-${"0".repeat(16)}`;
    const key = { origin: "built-in", lesson, step, fingerprint: "00000000" };
    const tried = { key, fen: "8/8/8/8/8/8/8/R3K2k w - - 0 1", tried: "a1a8", verdict, hints: 0, sitting: null };
    events[id] = JSON.stringify({ format: 1, id, at, profile: "default", what: { tried } });
  }
  return { version: 2, stores: { events, games: {}, puzzles: {}, records: {}, rows: {} } };
}
