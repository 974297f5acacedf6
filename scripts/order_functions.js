// Orders a WebAssembly module's functions so that similar ones fall within gzip's window:
// node scripts/order_functions.js FILE
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { WasmReader, encodeLeb128, encodeVector } from "./wasm_binary.js";

const CODE_SECTION_ID = 10;
const WASM_FEATURES = ["bulk-memory", "nontrapping-float-to-int", "sign-ext", "reference-types", "multivalue"];
/** Two functions are similar if they share byte sequences of this length. */
const SHINGLE_LENGTH = 6;
/** A sequence that more functions have says nothing about any two of them. */
const MAX_SHINGLE_FREQUENCY = 200;
/** In bytes. It is a little less than the 32 KB of gzip's window. */
const WINDOW_SIZE = 28_000;

function readFunctionBodies(bytes) {
  const reader = new WasmReader(bytes);
  reader.seekSection(CODE_SECTION_ID);
  reader.readLeb128();
  return Array.from({ length: reader.readLeb128() }, () => reader.readVector());
}

/** Greedily appends the function that shares most with the last `WINDOW_SIZE` bytes. Returns each function's rank. */
function computeRanks(bodies) {
  const shinglesByValue = new Map();
  const shinglesByFunction = bodies.map((body, index) => {
    const shingles = new Set();
    for (let offset = 0; offset + SHINGLE_LENGTH <= body.length; offset++) {
      shingles.add(shinglesByValue.getOrInsertComputed(body.readUIntLE(offset, SHINGLE_LENGTH), () => ({ functions: [], windowCount: 0 })));
    }
    for (const shingle of shingles) shingle.functions.push(index);
    return shingles;
  });
  const scores = bodies.map(() => 0);
  const updateWindow = (index, change) => {
    for (const shingle of shinglesByFunction[index]) {
      const wasInWindow = shingle.windowCount > 0;
      shingle.windowCount += change;
      if (wasInWindow === shingle.windowCount > 0 || shingle.functions.length > MAX_SHINGLE_FREQUENCY) continue;
      for (const other of shingle.functions) scores[other] += change / shingle.functions.length / (bodies[other].length + 20);
    }
  };
  const remaining = new Set(bodies.keys());
  const ranks = [];
  const windowFunctions = [];
  let windowSize = 0;
  for (let rank = 0; rank < bodies.length; rank++) {
    const best = remaining.values().reduce((one, other) => (scores[other] > scores[one] ? other : one));
    remaining.delete(best);
    ranks[best] = rank;
    windowFunctions.push(best);
    updateWindow(best, 1);
    windowSize += bodies[best].length;
    while (windowSize - bodies[windowFunctions[0]].length > WINDOW_SIZE) {
      const oldest = windowFunctions.shift();
      updateWindow(oldest, -1);
      windowSize -= bodies[oldest].length;
    }
  }
  return ranks;
}

/** A name section that names each function after its rank. */
function encodeNameSection(ranks, importCount) {
  const entries = ranks.flatMap((rank, index) => [...encodeLeb128(importCount + index), ...encodeVector(Buffer.from(String(rank).padStart(6, "0")))]);
  return Buffer.from([0, ...encodeVector([...encodeVector(Buffer.from("name")), 1, ...encodeVector([...encodeLeb128(ranks.length), ...entries])])]);
}

const path = process.argv[2];
const bytes = readFileSync(path);
const importCount = WebAssembly.Module.imports(new WebAssembly.Module(bytes)).filter(({ kind }) => kind === "function").length;
writeFileSync(path, Buffer.concat([bytes, encodeNameSection(computeRanks(readFunctionBodies(bytes)), importCount)]));
execFileSync("wasm-opt", [path, "--output", path, "--reorder-functions-by-name", ...WASM_FEATURES.map((feature) => `--enable-${feature}`)], { stdio: "inherit" });
