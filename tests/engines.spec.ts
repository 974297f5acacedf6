import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, get } from "node:http";
import { button, expectFen, link, status, type } from "./support/board.ts";
import { test as base } from "./support/serve.ts";
import { expect } from "./support/site.ts";

const ENDING = "8/8/8/8/8/1k6/7r/1K6 b - - 0 1";
const findCard = (page, name) => page.getByRole("listitem", { name });
const findFirstLine = (page) => page.locator(".line").first();

async function analyse(page, engine, address = "") {
  await page.goto(address + link(ENDING));
  await page.getByLabel("Engine", { exact: true }).selectOption({ label: engine });
  await page.getByRole("switch", { name: "Engine analysis" }).check();
}

const test = base.extend({
  // A mock of a web service, on another origin.
  mock: async ({}, use) => {
    const mock = { reply: [200, {}], requests: [] };
    const server = createServer((request, response) => {
      mock.requests.push(decodeURIComponent(request.url));
      response.writeHead(mock.reply[0], { "access-control-allow-origin": "*" }).end(JSON.stringify(mock.reply[1]));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    await use(Object.assign(mock, { url: `http://127.0.0.1:${server.address().port}/api` }));
    server.closeAllConnections();
    server.close();
  },
});

async function enableService(page, name, mock) {
  await page.goto("#/engines");
  await findCard(page, name).getByRole("button", { name: "Settings" }).click();
  await findCard(page, name).getByLabel("Address").fill(mock.url);
  await page.keyboard.press("Tab");
  await expect(findCard(page, name).getByRole("button", { name: "Test" })).toBeDisabled();
  await page.getByRole("switch", { name: `Use ${name}` }).check();
  // The next step may only ever reach the mock.
  expect(await page.evaluate(() => localStorage["tabiya.1.engines"])).toContain(mock.url);
}

const replies = {
  "Lichess cloud": { depth: 40, pvs: [{ moves: "h2h8", cp: -777 }] },
  "Lichess tablebase": { category: "win", moves: [{ uci: "h2h8", category: "loss", dtm: -12 }] },
  chessdb: { status: "ok", moves: [{ uci: "h2h8", score: 777 }] },
  "stockfish.online": { success: true, evaluation: -7.77, mate: null, bestmove: "bestmove h2h8" },
};
for (const [name, body] of Object.entries(replies)) {
  test(`${name} is asked once it is on, and Stockfish takes over when it fails`, async ({ page, mock }) => {
    await enableService(page, name, mock);
    expect(mock.requests).toEqual([]);
    mock.reply = [200, body];
    await analyse(page, name);
    await expect(findFirstLine(page)).toHaveText(/^(-7.77|#-7)1... Rh8$/);
    expect(mock.requests).toEqual([expect.stringContaining(ENDING)]);

    mock.reply = [429, {}];
    await type(page, "Rh3");
    await expect(page.locator(".notice")).toContainText(`${name} failed: it has had too many requests`);
    await expect(findFirstLine(page)).toContainText(/^#-\d+2\. K/);
    await type(page, "Ka1");
    await expect(findFirstLine(page)).toContainText("Rh1#");

    // The cached answer survives a reload, although the service now refuses.
    await page.goto(link(ENDING));
    await page.reload();
    await expect(findFirstLine(page)).toHaveText(/^(-7.77|#-7)1... Rh8$/);
    expect(mock.requests).toHaveLength(2);
  });
}

test("Stockfish is tested and set up, and remembers it", async ({ page }) => {
  await page.goto("#/engines");
  for (const [before, after] of [["16", "32"], ["32", "16"]]) {
    await findCard(page, /^Stockfish$/).getByRole("button", { name: "Settings" }).click();
    await expect(findCard(page, /^Stockfish$/)).toContainText("It works. Stockfish 19");
    await expect(page.getByLabel("Hash")).toHaveValue(before);
    await page.getByLabel("Hash").fill(after);
    await page.keyboard.press("Tab");
    await page.reload();
  }
});

test("Stockfish reports its download progress", async ({ page, context }) => {
  // An immediate response can arrive before Stockfish has received the port.
  await context.route("**/engine/*.wasm", async (route) => {
    await page.waitForTimeout(500);
    await route.continue();
  });
  await page.addInitScript(() => {
    window.MessageChannel = class extends MessageChannel {
      constructor() {
        super();
        this.port1.addEventListener("message", ({ data }) => (document.body.dataset.progress = data.percent));
      }
    };
  });
  await analyse(page, "Stockfish");
  await expect(page.locator("body")).toHaveAttribute("data-progress", "1");
});

test("served UCI and XBoard programs analyse and play", async ({ page, serve }) => {
  const address = await serve("--engine", "stockfish", "--engine", "fairymax");
  await page.goto(address.href);
  await expect(status(page)).toHaveText("Added 2 engines from this computer.");
  expect(page.url()).not.toContain("token");
  for (const name of await page.locator(".engines strong").filter({ hasText: /Stockfish \d|Fairy/ }).allInnerTexts()) {
    await analyse(page, name, address.origin);
    await expect(findFirstLine(page)).toContainText("Rh1#");
    await type(page, "Rh3");
    await expect(findFirstLine(page)).toContainText("2. K");
    await expect(page.locator(".notice")).toBeEmpty();
  }
  await page.goto(`${address.origin}/#/play`);
  await page.getByRole("combobox", { name: "Engine" }).selectOption("served-2");
  await button(page, "Start the game").click();
  await type(page, "e4");
  await expectFen(page, / w .* 2$/);
  await expect(status(page)).toHaveText("White to move.");
});

test("an engine is added by its address, from a site that the server allows", async ({ page, site, serve }) => {
  const address = await serve("--engine", "stockfish", "--origin", new URL(site.url).origin);
  await page.goto("#/engines");
  await page.getByLabel("Name").fill("Mine");
  await page.getByPlaceholder("https://").fill(`${address.origin}/engines/1?${address.hash.split("?")[1]}`);
  await button(page, "Add engine").click();
  await findCard(page, "Mine").getByRole("button", { name: "Test" }).click();
  await expect(findCard(page, "Mine")).toContainText("It works. Stockfish");
  await button(page, "Remove").click();
  await expect(findCard(page, "Mine")).toHaveCount(0);
});

for (const fault of ["dies", "hangs", "cheats"]) {
  test(`a game goes on when its engine ${fault}`, async ({ page, serve }) => {
    const address = await serve("--engine", `bash tests/fixtures/unruly-engine.sh ${fault}`);
    await page.goto(address.href);
    await expect(status(page)).toContainText("Added 1 engine");
    await page.goto(`${address.origin}/#/play`);
    await page.getByRole("combobox", { name: "Engine" }).selectOption("served-1");
    await page.getByRole("combobox", { name: "Strength" }).selectOption("7");
    await button(page, "Start the game").click();
    await type(page, "e4");
    await expect(status(page)).toContainText(/Unruly failed: .*Stockfish takes over. White to move./, { timeout: 20_000 });
  });
}

test("the server requires its token, its own host and an allowed origin, and writes no file", async ({ serve }, info) => {
  const address = await serve("--engine", "stockfish");
  const token = address.hash.split("?")[1];
  const request = (path, headers = {}) =>
    new Promise((resolve) => get(address.origin + path, { headers }, async (reply) => resolve(`${reply.statusCode} ${(await reply.toArray()).join("")}`)));
  expect(address.hostname).toBe("127.0.0.1");
  expect(await request(`/engines?${token}`)).toMatch(/^200 Stockfish/);
  expect(await request("/engines")).toMatch(/^403/);
  expect(await request("/engines/1?token=wrong&session=a&send=uci")).toMatch(/^403/);
  expect(await request(`/engines?${token}`, { origin: "https://example.invalid" })).toMatch(/^403/);
  expect(await request(`/engines?${token}`, { host: "example.invalid" })).toMatch(/^403/);
  expect(await request(`/engines/2?${token}&session=a&send=uci`)).toMatch(/^404/);
  expect(await request(`/engines/1?${token}&session=a&send=isready`)).toMatch(/^410/);

  const file = info.outputPath("log.txt");
  const lines = ["uci", `setoption name Debug Log File value ${file}`, `isready\nsetoption name Debug Log File value ${file}`, `export_net ${file}`, "go depth 1"];
  expect(await request(`/engines/1?${token}&session=a${lines.map((line) => `&send=${encodeURIComponent(line)}`).join("")}`)).toContain("cannot be set from here");
  await expect.poll(() => request(`/engines/1?${token}&session=a`)).toContain("bestmove");
  expect(existsSync(file)).toBe(false);
});
