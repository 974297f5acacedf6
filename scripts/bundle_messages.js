// Splits the English catalogues into the messages that the main module uses, and the rest:
// node scripts/bundle_messages.js MAIN_WASM OUTPUT_DIRECTORY
import { globSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const [modulePath, outputDirectory] = process.argv.slice(2);
const source = globSync("www/locales/en/*.ftl").sort().map((path) => readFileSync(path, "utf8")).join("\n");
// In Fluent only an entry or a comment starts a line with a letter, a hyphen or a number sign.
const entries = source.split(/^(?=[a-zA-Z#-])/m).filter((entry) => /^[a-zA-Z-]/.test(entry));
const entriesById = new Map(entries.map((entry) => [/^[\w-]+/.exec(entry)[0], `${entry.trimEnd()}\n`]));

// Ids are string literals, and wasm-split leaves in the main module only the literals that it needs.
const mainModule = readFileSync(modulePath);
// The main module creates these errors only to discard them, and parse the file again in a chunk.
const DISCARDED_ID = /^(lesson-file|concept-file|toml)-/;
const mainIds = new Set(entriesById.keys().filter((id) => mainModule.includes(id) && !DISCARDED_ID.test(id)));
// The iteration also visits the ids that it adds.
for (const id of mainIds) {
  for (const [, reference] of entriesById.get(id).matchAll(/[{(]\s*([\w-]+)/g)) if (entriesById.has(reference)) mainIds.add(reference);
}

// Static hosts compress .txt files, but not .ftl files.
const writeCatalogue = (name, ids) => writeFileSync(join(outputDirectory, name), [...ids].map((id) => entriesById.get(id)).join(""));
writeCatalogue("messages-main.txt", mainIds);
writeCatalogue("messages-lazy.txt", new Set(entriesById.keys()).difference(mainIds));
