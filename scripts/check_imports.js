// Fails if Rust files of one crate depend on each other in a cycle, or one page depends on another: node scripts/check_imports.js
// A file depends on the file that defines an item it names. Re-exports are followed, and are no dependency themselves.
import { existsSync, globSync, readFileSync } from "node:fs";
import { join } from "node:path";

const COMMENT_OR_LITERAL = /\/\/.*|r(#+)"[^]*?"\1|'(?:[^'\\]|\\.)'|"(?:[^"\\]|\\[^])*"/g;
const USE_DECLARATION = /(pub(?:\([\w ]+\))? )?\buse ([\w:][^;]*);/g;

/** Expands `a::{b, c::d as e}` to the paths `a::b` and `a::c::d as e`. */
function expandUseTree(tree) {
  const prefixes = [""];
  const paths = [];
  for (const [, text, delimiter] of `${tree},`.matchAll(/([^{},]*)([{},])/g)) {
    const path = prefixes.at(-1) + text.trim();
    if (delimiter === "{") prefixes.push(path);
    else if (text.trim()) paths.push(path.replace(/::self\b/, ""));
    if (delimiter === "}") prefixes.pop();
  }
  return paths;
}

function parseModule(file, directory, parent) {
  const source = readFileSync(file, "utf8").replace(COMMENT_OR_LITERAL, '""').replace(/#\[cfg\(test\)\]\s*mod \w+ \{[^]*/, "");
  const module = { file, parent, children: new Map(), imports: new Map(), paths: [] };
  module.root = parent?.root ?? module;
  for (const [, isReexport, tree] of source.matchAll(USE_DECLARATION)) {
    for (const [path, alias] of expandUseTree(tree).map((entry) => entry.split(" as "))) {
      const segments = path.split("::");
      module.imports.set(alias ?? segments.at(-1), segments);
      if (!isReexport) module.paths.push(segments);
    }
  }
  for (const [path] of source.replace(USE_DECLARATION, "").matchAll(/\b\w+(?:::\w+)+/g)) module.paths.push(path.split("::"));
  for (const [, name] of source.matchAll(/\bmod (\w+);/g)) {
    const childFile = [join(directory, `${name}.rs`), join(directory, name, "mod.rs")].find(existsSync);
    module.children.set(name, parseModule(childFile, join(directory, name), module));
  }
  return module;
}

/** Returns the module that the path names or that defines its item, or `undefined` for another crate's item. */
function resolvePath(start, segments) {
  let module = start;
  for (const [index, name] of segments.entries()) {
    const next = { crate: module.root, super: module.parent, self: module }[name] ?? module.children.get(name);
    const imported = module.imports.get(name);
    if (next?.file) module = next;
    else if (imported && imported[0] !== name) return resolvePath(module, [...imported, ...segments.slice(index + 1)]);
    else return index > 0 ? { module, isItem: true } : undefined;
  }
  return { module, isItem: false };
}

const listModules = (module) => [module, ...module.children.values().flatMap(listModules)];
const modules = globSync("{.,crates/*}/src/{lib,main}.rs").flatMap((file) => listModules(parseModule(file, join(file, ".."))));
const dependencies = new Map(
  modules.map((module) => {
    const targets = module.paths.map((path) => resolvePath(module, path)).filter((target) => target?.isItem && target.module !== module);
    return [module.file, new Set(targets.map((target) => target.module.file))];
  }),
);

const errors = [];
const visited = new Set();
function findCycles(file, stack) {
  if (stack.includes(file)) errors.push(`import cycle: ${[...stack.slice(stack.indexOf(file)), file].join(" -> ")}`);
  if (visited.has(file)) return;
  visited.add(file);
  for (const target of dependencies.get(file)) findCycles(target, [...stack, file]);
}

const getPageName = (file) => /^src\/pages\/(\w+)/.exec(file)?.[1];
for (const [file, targets] of dependencies) {
  findCycles(file, []);
  for (const target of targets) {
    const isAllowed = !getPageName(target) || getPageName(target) === getPageName(file) || ["src/app.rs", "src/router.rs"].includes(file);
    if (!isAllowed) errors.push(`${file} imports the page file ${target}`);
  }
}
for (const error of errors) console.error(error);
process.exitCode = errors.length ? 1 : 0;
