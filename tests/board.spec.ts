import { START, board, button, centre, clickMove, drag, expectFen, link, square, status, type } from "./support/board.ts";
import { expect, test } from "./support/site.ts";

const AFTER_E4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";
const PROMOTING = "1r2k3/P7/8/8/8/8/8/4K3 w - - 0 1";

test("a selected piece shows its moves, and the last move and a check are marked", async ({ page }) => {
  await page.goto("#/analysis");
  await square(page, "g1").click();
  expect(await page.locator(".target").evaluateAll((all) => all.map((one) => one.dataset.square))).toEqual(["f3", "h3"]);
  await square(page, "g1").click();
  await expect(page.locator(".target")).toHaveCount(0);
  await type(page, "e4", "f5", "qh5");
  await expect(square(page, "d1")).toHaveClass(/last/);
  await expect(square(page, "e8")).toHaveAccessibleName("e8, black king, in check");
});

test("a piece slides to its square", async ({ page }) => {
  await page.goto("#/analysis");
  await expectFen(page, START);
  const slid = board(page).evaluate((element) => new Promise((done) => element.addEventListener("transitionend", (event) => done(event.propertyName))));
  await type(page, "Nf3");
  expect(await slid).toBe("translate");
});

test("a drag moves a piece, also when flipped and resized; off the board it does nothing", async ({ page }) => {
  await page.goto("#/analysis");
  await page.mouse.move(...(await centre(page, "e2")));
  await page.mouse.down();
  await page.mouse.move(2, 400);
  await page.mouse.up();
  await expectFen(page, START);
  await drag(page, "e2", "e4");
  await expectFen(page, AFTER_E4);
  await button(page, "Flip the board").click();
  await page.setViewportSize({ width: 700, height: 900 });
  expect((await centre(page, "a1"))[1]).toBeLessThan((await centre(page, "a8"))[1]);
  await drag(page, "c7", "c5");
  await expectFen(page, /^rnbqkbnr\/pp1ppppp\/8\/2p5\/4P3/);
});

for (const [gesture, rank] of [["e1g1", "R4RK1"], ["e1h1", "R4RK1"], ["e1c1", "2KR3R"], ["e1a1", "2KR3R"]]) {
  test(`${gesture} castles`, async ({ page }) => {
    await page.goto(link("4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1"));
    await clickMove(page, gesture);
    await expectFen(page, `4k3/8/8/8/8/8/8/${rank} b - - 1 1`);
  });
}

test("each promotion piece can be chosen, and cancelling changes nothing", async ({ page }) => {
  await page.goto(`${link(PROMOTING)}?color=black`);
  await drag(page, "a7", "b8");
  await expect(button(page, "Queen")).toBeFocused();
  await page.keyboard.press("Escape");
  await drag(page, "a7", "b8");
  await page.mouse.click(...(await centre(page, "e4")));
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expectFen(page, PROMOTING);
  await expect(board(page).locator("piece")).toHaveCount(4);
  await expect(board(page)).toHaveAttribute("data-view", "black");
  for (const piece of "qrbn") {
    await clickMove(page, `a7b8${piece}`);
    await expectFen(page, new RegExp(`^1${piece.toUpperCase()}2k3/8/`));
    await button(page, "Step back").click();
  }
  await type(page, "a8");
  await expect(button(page, "Queen")).toBeFocused();
  await page.keyboard.press("r");
  await expectFen(page, /^Rr2k3/);
});

test("the right button draws arrows and circles, and drawing again rubs out", async ({ page }) => {
  await page.goto("#/analysis");
  await drag(page, "g1", "f3", "right");
  await drag(page, "e4", "e4", "right");
  await expect(page.locator(".shapes path")).toHaveCount(1);
  await expect(page.locator(".shapes circle")).toHaveCount(1);
  await drag(page, "g1", "f3", "right");
  await expect(page.locator(".shapes path")).toHaveCount(0);
  await expectFen(page, START);
});

test("an illegal move is explained", async ({ page }) => {
  await page.goto(link("4k3/8/8/8/1b6/8/3N4/4K3 w - - 0 1"));
  await drag(page, "d2", "f3");
  await expect(status(page)).toContainText("your king would be in check from the bishop");
  await expect(page.locator(".shapes .red")).toHaveCount(1);
});

test("the keyboard alone plays, and every move is announced", async ({ page }) => {
  const keys = async (...names: string[]) => {
    for (const name of names) await page.keyboard.press(name);
  };
  const announcement = page.locator("#announcement");
  await page.goto("#/analysis");
  await expectFen(page, START);
  await button(page, "Switch between light and dark").focus();
  await keys("Tab");
  await expect(square(page, "e2")).toBeFocused();
  await keys("Enter");
  await expect(announcement).toHaveText("Selected the pawn on e2. It can go to e3 or e4.");
  await keys("ArrowUp", "ArrowUp", "Enter");
  await expectFen(page, AFTER_E4);
  await expect(announcement).toHaveText("White pawn from e2 to e4.");
  await keys("f");
  await expect(square(page, "e4")).toBeFocused();
  await keys("ArrowDown", "ArrowDown", "ArrowDown", "ArrowRight", "Space", "ArrowUp", "ArrowUp", "Space");
  await expect(announcement).toHaveText("Black pawn from d7 to d5.");
  await keys("Shift+Enter", "ArrowUp", "Shift+Enter", "p");
  await expect(announcement).toContainText("White: king on e1, queen on d1");
  await expect(announcement).toContainText("A green arrow from d5 to d4.");
});

test("moves make a sound until muted, and the mute is remembered", async ({ page }) => {
  await page.addInitScript(() => {
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) {
      document.body.dataset.sounded = "yes";
      start.call(this, when);
    };
  });
  await page.goto("#/analysis");
  await type(page, "e4");
  await expect(page.locator("body")).toHaveAttribute("data-sounded");
  await button(page, "Mute sound").click();
  await page.evaluate(() => delete document.body.dataset.sounded);
  await type(page, "e5");
  await expect(page.locator("#announcement")).toContainText("e5");
  await expect(page.locator("body")).not.toHaveAttribute("data-sounded");
  await page.reload();
  await expect(button(page, "Turn sound on")).toBeVisible();
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 360, height: 640 } });

  test("taps and a finger's drag move pieces", async ({ page, context }) => {
    await page.goto(link(PROMOTING));
    await square(page, "a7").tap();
    await square(page, "a8").tap();
    await button(page, "Knight").tap();
    await expectFen(page, /^Nr2k3/);

    const finger = await context.newCDPSession(page);
    for (const [type, name] of [["touchStart", "b8"], ["touchMove", "b5"], ["touchMove", "b2"]] as const) {
      const [x, y] = await centre(page, name);
      await finger.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
    }
    await finger.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expectFen(page, /^N3k3\/8\/8\/8\/8\/8\/1r6/);
  });

  test("the board and the buttons need no scrolling", async ({ page }) => {
    await page.goto("#/lesson/checkmate");
    await expect(board(page)).toBeInViewport({ ratio: 1 });
    await expect(page.locator(".panel-foot")).toBeInViewport({ ratio: 1 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
});
