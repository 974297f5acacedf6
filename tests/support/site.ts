// A plain static server that holds the built site under a sub-path, and counts what it sends.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { type Page, test as base, expect } from "@playwright/test";

export const ROOT = join(import.meta.dirname, "../..");
/** The built site that the tests serve. `TABIYA_SITE` selects another build, such as an earlier release. */
export const SITE_DIRECTORY = process.env.TABIYA_SITE || join(ROOT, "dist");
const SUB_PATH = "/club/tabiya/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".png": "image/png",
  ".svg": "image/svg+xml",
};

export interface Site {
  url: string;
  /** Files that stand in for the built ones. `null` takes one away. */
  files: Map<string, string | Buffer | null>;
  /** From now on files are sent gzipped, as a host would that has them ready. */
  compress(): void;
  /** The gzipped size of everything served so far, in bytes. */
  transferred(): number;
  close(): void;
}

/** The address of one of the scripts that the page loads on need. */
export const code = async (page: Page, site: Site, name: string): Promise<string> => site.url + (await page.locator("meta[name=code]").getAttribute("content")) + name;

export const test = base.extend<{ site: Site }>({
  site: async ({}, use) => {
    const files: Site["files"] = new Map();
    const sent: (string | Buffer)[] = [];
    let packed: Map<string, Buffer> | undefined;
    const server = createServer(async (request, response) => {
      const path = new URL(request.url ?? "", "http://localhost").pathname;
      const name = path.slice(SUB_PATH.length) || "index.html";
      const built = () => readFile(join(SITE_DIRECTORY, name)).catch(() => null);
      const body = path.startsWith(SUB_PATH) ? (files.has(name) ? files.get(name) : await built()) : null;
      if (body == null) return response.writeHead(404).end();
      sent.push(body);
      if (packed && !packed.has(name)) packed.set(name, gzipSync(body));
      response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "application/octet-stream", ...(packed && { "content-encoding": "gzip" }) }).end(packed?.get(name) ?? body);
    });
    await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}`;
    const close = () => void server.close().closeAllConnections();
    await use({ url, files, close, compress: () => void (packed = new Map()), transferred: () => sent.reduce((sum, body) => sum + gzipSync(body).length, 0) });
    close();
  },
  baseURL: ({ site }, use) => use(site.url),
  // A panic, a message that the catalogue lacks, or anything that the security policy refuses, fails the test.
  context: async ({ context }, use) => {
    // The engine's arrows and its use of the processor would disturb tests of other things.
    await context.addInitScript(() => {
      try {
        localStorage["tabiya.1.analysis"] ??= JSON.stringify({ on: false, engine: "stockfish", lines: 2 });
      } catch {
        // Some tests block storage.
      }
      new MutationObserver((mutations) => {
        for (const { target } of mutations) {
          const id = /⟦.*?⟧/.exec(target.textContent ?? "");
          if (id) console.error(`Missing message ${id}`);
        }
      }).observe(document, { childList: true, characterData: true, subtree: true });
    });
    const errors: string[] = [];
    context.on("weberror", (error) => errors.push(String(error.error())));
    context.on("console", (message) => /panicked|Missing message|Content Security Policy/.test(message.text()) && errors.push(message.text()));
    await use(context);
    expect(errors).toEqual([]);
  },
});

export { expect };
