import { readFileSync, writeFileSync } from "node:fs";
import { WasmReader, encodeLeb128, encodeVector } from "./wasm_binary.js";

const IMPORT_SECTION_ID = 2;
const FUNCTION_KIND = 0;

/** Replaces wasm-bindgen's import names, whose hashes gzip cannot compress, with counters in the module and its script. */
export function shortenImportNames(modulePath, scriptPath) {
  const bytes = readFileSync(modulePath);
  const reader = new WasmReader(bytes);
  reader.seekSection(IMPORT_SECTION_ID);
  const sectionStart = reader.offset;
  reader.readLeb128();
  const importCount = reader.readLeb128();
  const section = encodeLeb128(importCount);
  const shortNames = new Map();
  for (let index = 0; index < importCount; index++) {
    const moduleName = reader.readVector();
    const name = String(reader.readVector());
    if (reader.readLeb128() !== FUNCTION_KIND) throw new Error(`${modulePath}: the import ${name} is not a function`);
    if (name.startsWith("__wbg_")) shortNames.set(name, `__w${index.toString(36)}`);
    section.push(...encodeVector(moduleName), ...encodeVector(Buffer.from(shortNames.get(name) ?? name)), FUNCTION_KIND, ...encodeLeb128(reader.readLeb128()));
  }
  writeFileSync(modulePath, Buffer.concat([bytes.subarray(0, sectionStart), Buffer.from(encodeVector(section)), bytes.subarray(reader.offset)]));
  writeFileSync(scriptPath, readFileSync(scriptPath, "utf8").replace(/\b__wbg_\w+/g, (name) => shortNames.get(name) ?? name));
}
