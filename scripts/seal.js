// Makes a built site one release: gives its page a content security policy, and its service worker the list of its files.
// Run it again after changing the files of a built site: node scripts/seal.js FOLDER
import { createHash } from "node:crypto";
import { readFileSync, readdirSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const site = process.argv[2];
// A site with all of Lichess's puzzles keeps the rest online.
const MAX_PUZZLE_BYTES = 20e6;
const hash = (bytes) => `sha256-${createHash("sha256").update(bytes).digest("base64")}`;
const read = (name) => readFileSync(join(site, name));
const digest = (value) => createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 12);

// The code directory is named after its contents, so a page never runs another release's code.
const [, folder] = /name="code" content="([^"]+)\/"/.exec(read("index.html"));
const code = `code-${digest(readdirSync(join(site, folder)).sort().map((name) => hash(read(`${folder}/${name}`))))}`;
renameSync(join(site, folder), join(site, code));

const bare = String(read("index.html")).replace(/<meta data-sealed[^>]*>/g, "").replaceAll(`="${folder}/`, `="${code}/`);
const scripts = [...bare.matchAll(/<script[^>]*>([^]*?)<\/script>/g)].filter(([, text]) => text).map(([, text]) => `'${hash(text)}'`);
const policy = [
  "default-src 'self'",
  `script-src 'self' 'wasm-unsafe-eval' ${scripts.join(" ")}`,
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  // Users name their own engines, mirrors and lessons by address.
  "connect-src http: https:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

let puzzleBytes = 0;
const files = readdirSync(site, { recursive: true })
  .filter((name) => statSync(join(site, name)).isFile() && !/(^|\/)\./.test(name) && !["index.html", "sw.js"].includes(name))
  .sort()
  .filter((name) => !name.startsWith("puzzles/") || (puzzleBytes += statSync(join(site, name)).size) < MAX_PUZZLE_BYTES)
  .map((name) => [name, hash(read(name)), statSync(join(site, name)).size]);
const worker = String(read("sw.js")).replace(/^const RELEASE = .*\n/, "");
const version = digest([bare, worker, files]);
const page = bare.replace(
  /<meta charset[^>]*>/,
  `$&<meta data-sealed http-equiv="Content-Security-Policy" content="${policy}"><meta data-sealed name="release" content="${version}">`,
);
writeFileSync(join(site, "index.html"), page);
writeFileSync(join(site, "sw.js"), `const RELEASE = ${JSON.stringify({ version, files })};\n${worker}`);
