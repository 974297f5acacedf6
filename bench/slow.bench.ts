// A slow phone: the processor slowed four times, and a link of 10 Mbit/s with 20 ms of delay.
import type { Page } from "@playwright/test";
import { button, centre, expectFen } from "../tests/support/board.ts";
import { test } from "../tests/support/site.ts";
import { median, report } from "./report.ts";

const PHONE = { width: 390, height: 760 };
const PAGES = ["lesson/fork", "quiz/first-steps-quiz", "practice/mix", "play", "analysis", "review", "progress", "studio", "patterns", "console", "tournament"];

async function slow(page: Page): Promise<void> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", { offline: false, latency: 20, downloadThroughput: 1.25e6, uploadThroughput: 1.25e6 });
  await page.addInitScript(`
    longest = 0;
    new PerformanceObserver((list) => list.getEntries().forEach(({ duration }) => (longest = Math.max(longest, duration)))).observe({ type: "longtask" });
    const afterFrame = (then) => requestAnimationFrame(() => scheduler.postTask(then, { priority: "user-blocking" }));
    const watcher = new MutationObserver(() => {
      if (!document.querySelector(".men piece") || !document.querySelector("[data-square]")) return;
      watcher.disconnect();
      afterFrame(() => (playable = performance.now()));
    });
    watcher.observe(document, { childList: true, subtree: true });
    for (const name of ["pointerdown", "keydown"]) addEventListener(name, ({ timeStamp }) => afterFrame(() => (drawn = performance.now() - timeStamp)), true);
  `);
}

test("a slow phone", async ({ browser, site }) => {
  site.compress();
  const [href, times, tasks] = [site.url, [] as number[], [] as number[]];
  for (let round = 0; round < 7; round++) {
    const page = await browser.newPage({ viewport: PHONE });
    await slow(page);
    await page.goto(`${href}#/lesson/board`);
    // Waiting for an element would keep the page busy.
    await page.waitForTimeout(2500);
    times.push(await page.evaluate<number>("playable"));
    tasks.push(await page.evaluate<number>("longest"));
    await page.close();
  }
  report("The first lesson on a slow phone", `playable in ${median(times).toFixed(0)} ms (${times.map(Math.round).join(", ")})`, `longest task  ${median(tasks)} ms`, "goals: 1000 ms and 100 ms");

  const [page, longest, moves] = [await browser.newPage({ viewport: PHONE }), [] as string[], [] as number[]];
  await slow(page);
  await page.goto(href);
  await page.locator(".course").first().waitFor();
  for (const name of PAGES) {
    await page.evaluate(`longest = 0, location.hash = "#/${name}"`);
    await page.waitForTimeout(2500);
    longest.push(`${name} ${await page.evaluate("longest")}`);
  }
  await page.goto(`${href}#/play`);
  await button(page, "Start the game").click();
  for (const [number, move] of ["a2a3", "h2h3", "a1a2", "h1h2", "a2a1"].entries()) {
    for (const place of [await centre(page, move.slice(0, 2)), await centre(page, move.slice(2))]) {
      await page.mouse.click(...place, { delay: 80 });
      await page.waitForTimeout(300);
    }
    moves.push(await page.evaluate<number>("drawn"));
    await expectFen(page, new RegExp(` w .* ${number + 2}$`));
    await page.waitForTimeout(500);
  }
  report("Using it", `a move is drawn in ${median(moves).toFixed(0)} ms (${moves.map(Math.round).join(", ")})`, `each page's longest task over 50 ms  ${longest.join(", ")}`, "goals: 50 ms and 100 ms");
});
