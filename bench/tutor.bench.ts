import { shipped } from "../tests/support/board.ts";
import { plant } from "../tests/support/log.ts";
import { expect, test } from "../tests/support/site.ts";
import { run } from "./corpus.ts";
import { median, report } from "./report.ts";

test("teaching simulated learners", () => {
  console.log(`\n${run(["lessons", "simulate", "--learners", "100"])}`);
});

test("the home page with a long log", async ({ page }) => {
  const steps = shipped().filter((file) => !file.quiz).slice(0, 60).flatMap((lesson) => lesson.exercises.map(({ id }) => [lesson.id, id]));
  await page.addInitScript(() => {
    new MutationObserver(() => document.querySelector(".today .card") && performance.mark("ready")).observe(document, { childList: true, subtree: true });
  });
  await page.goto("");
  await plant(page, Array.from({ length: 100_000 }, (_, number) => [...steps[number % steps.length], number % 7 ? "solves" : "wrong", (100_000 - number) * 600_000]));
  const times = [];
  while (times.length < 6) {
    await expect(page.locator(".today .card").first()).toBeVisible({ timeout: 60_000 });
    times.push(await page.evaluate(() => performance.getEntriesByName("ready")[0].startTime));
    await page.waitForTimeout(times.length === 1 ? 500 : 0);
    await page.reload();
  }
  report("From opening the home page to today's plan, with 100,000 events", `median ${median(times.slice(1)).toFixed(0)} ms`, "budget  200 ms", `${times[0].toFixed(0)} ms with no summary yet`);
});
