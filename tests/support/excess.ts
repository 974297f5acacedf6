// Input far past each stated limit.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { constants, deflateRawSync } from "node:zlib";
import { CLI, START, lessonFile } from "./board.ts";

const DEEP = 10_000;
const nested = (open: string, middle: string, close: string): string => open.repeat(DEEP) + middle + close.repeat(DEEP);
const huge = (): string => "x ".repeat(25e6);

/** What it is, the command with FILE for the input, the input, and what the refusal says. */
export const EXCESS: [string, string, () => string, RegExp][] = [
  ["nested variations", "pgn --check FILE", () => `1. e4 ${nested("(1. d4 ", "", ")")} *`, /nest|deep/],
  ["a game of 50 MB", "pgn --check FILE", () => `1. e4 { ${huge()} } *`, /16 MB/],
  ["a game of 400,000 moves", "pgn --check FILE", () => `${"Nf3 Nf6 Ng1 Ng8 ".repeat(100_000)}*`, /200,?000/],
  ["a position of 50 MB", "fen -", huge, /16384 bytes/],
  ["a lesson of 50 MB", "lessons check --no-engine FILE", huge, /1 MB/],
  ["a lesson's nested variations", "lessons check --no-engine FILE", () => lessonFile("deep", { one: `fen = "${START}"\nline = "1. e4 ${nested("(1. d4 ", "", ")")}"` }), /nest|deep/],
  ["a lesson's nested lists", "lessons check --no-engine FILE", () => lessonFile("deep", { one: `hints = ${nested("[", "", "]")}` }), /nest|deep|recurs/],
  ["a pattern's nested brackets", "patterns FILE", () => `pattern deep on position\n  when ${nested("(", "check", ")")}\n`, /200 levels/],
  ["patterns of 50 MB", "patterns FILE", huge, /256 KB/],
  ["a scenario's nested loops", "console FILE", () => nested("repeat 2\n", "print a\n", "end\n"), /16/],
  ["a scenario of 10 MB", "console FILE", () => "print a\n".repeat(1.25e6), /1 MB/],
];

/** Runs a command with 300 MB to allocate. */
export function capped(command: string, file: string, input: string): { status: number | null; said: string; ms: number } {
  writeFileSync(file, input);
  const [words, began] = [command.split(" ").map((word) => (word === "FILE" ? file : word)), performance.now()];
  const { status, stdout, stderr } = spawnSync("sh", ["-c", 'ulimit -d 300000; exec "$@" < "$0"', file, CLI, ...words], { encoding: "utf8" });
  return { status, said: stdout + stderr, ms: performance.now() - began };
}

/** A link's code that unpacks to a gigabyte of spaces. Blocks that end in a flush can be repeated. */
export function bomb(): string {
  const block = deflateRawSync(Buffer.alloc(1e7, " "), { finishFlush: constants.Z_FULL_FLUSH });
  return Buffer.concat([Buffer.from([0x78, 0x9c]), ...Array<Buffer>(100).fill(block), deflateRawSync("")]).toString("base64url");
}
