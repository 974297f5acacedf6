import axe from "axe-core";
import { expect, test } from "./support/site.ts";

const PAGES = {
  "#/": ".course",
  "#/lesson/checkmate": "[data-fen]",
  "#/quiz/first-steps-quiz": ".facts",
  "#/practice": ".themes",
  "#/practice/mix": "[data-fen]",
  "#/quiz/level": ".facts",
  "#/analysis": "[data-fen]",
  "#/editor": ".palette",
  "#/play": ".lobby",
  "#/review": ".box",
  "#/tools": ".cards",
  "#/studio": ".box",
  "#/class": ".box",
  "#/print/lessons/fork": ".worksheet",
  "#/console": ".log pre",
  "#/tournament": ".entrants",
  "#/friend": ".box",
  "#/library": ".hollow",
  "#/patterns": ".source",
  "#/engines": ".engines",
  "#/progress": ".figures",
};

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing in the ${colorScheme} theme`, async ({ page }) => {
    const found: string[] = [];
    await page.emulateMedia({ colorScheme });
    for (const [address, landmark] of Object.entries(PAGES)) {
      await page.goto(address);
      await page.locator(landmark).first().waitFor();
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run());
      found.push(...violations.map(({ id, nodes }) => `${address} ${id}: ${nodes[0].html}`));
    }
    expect(found).toEqual([]);
  });
}
