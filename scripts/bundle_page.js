// Writes the site's index.html, its script and the lazy chunks' styles: node scripts/bundle_page.js SPLIT_DIRECTORY SITE_DIRECTORY
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { buildSync, transformSync } from "esbuild";
import { shortenImportNames } from "./shorten_imports.js";

const [splitDirectory, siteDirectory] = process.argv.slice(2);
const LAZY_STYLES = ["desk", "practice", "review", "coach", "workbench"];
const readText = (path) => readFileSync(path, "utf8");
// gzip compresses the pieces' SVG text far better than its base64.
const decodeSvgUrls = (css) => css.replace(/'data:image\/svg\+xml;base64,([^']+)'/g, (_, svg) => `'data:image/svg+xml,${atob(svg).replace(/[%#<>'\n]/g, (character) => `%${character.charCodeAt(0).toString(16).padStart(2, "0")}`)}'`);
const minifyCss = (css) => transformSync(decodeSvgUrls(css), { loader: "css", minify: true, charset: "utf8" }).code;
const getCodePath = (name) => join(siteDirectory, "code", name);

buildSync({
  entryPoints: ["src/platform/bootstrap.js"],
  outfile: getCodePath("app.js"),
  alias: { "wasm-bindgen-glue": resolve(splitDirectory, "app.js") },
  bundle: true,
  minify: true,
  format: "esm",
  charset: "utf8",
  // wasm-bindgen repeats the loader's module for each function that it imports from it.
  logOverride: { "duplicate-object-key": "silent" },
});

shortenImportNames(getCodePath("app_bg.wasm"), getCodePath("app.js"));

writeFileSync(getCodePath("lazy.css"), minifyCss(LAZY_STYLES.map((name) => readText(`style/${name}.css`)).join("\n")));

/** The files of a split point: its own module, and those that wasm-split lists as shared with other split points. */
function listChunkFiles(name) {
  const shared = readText(join(splitDirectory, "__wasm_split.js")).matchAll(/\/\* ([\w, ]+) \*\/[^"]*"\.\/(\w+\.wasm)"/g);
  return [`split_${name}.wasm`, ...shared.filter(([, users]) => users.split(", ").includes(name)).map(([, , file]) => file)];
}

const page = readText("index.html")
  .replace(/(?:\s*<link data-inline href="[^"]+" \/>)+/, (links) => `<style>${minifyCss([...links.matchAll(/href="([^"]+)"/g)].map(([, path]) => readText(path)).join("\n"))}</style>`)
  .replace(/CHUNK_FILES\.(\w+)/g, (_, name) => JSON.stringify(listChunkFiles(name)))
  .replace(/(?<=<script>)[^]*?(?=<\/script>)/g, (script) => transformSync(script, { minify: true, format: "iife" }).code);
writeFileSync(join(siteDirectory, "index.html"), page);
