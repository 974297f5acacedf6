// The public data that some figures are measured on.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { CLI } from "../tests/support/board.ts";

export const corpus = process.env.TABIYA_CORPUS ?? "";
const ROOM = { encoding: "utf8", maxBuffer: 1 << 30, stdio: "pipe" } as const;

export interface Puzzle {
  id: string;
  fen: string;
  moves: string[];
  rating: number;
  themes: string[];
  row: string;
}

export const unpack = (name: string): string => execFileSync("zstd", ["-dc", join(corpus, name)], ROOM);

export function puzzlesOf(csv: string): Puzzle[] {
  return csv.trim().split("\n").slice(1).map((row) => {
    const [id, fen, moves, rating, , , , themes] = row.split(",");
    return { id, fen, moves: moves.split(" "), rating: Number(rating), themes: themes.split(" "), row };
  });
}

/** The tenth of the shared puzzles that nothing was developed or trained on. */
export const heldOut = (): Puzzle[] => puzzlesOf(unpack("puzzles/lichess.csv.zst")).filter(({ id }) => crc32(id) % 10 === 9);

export const run = (options: string[], input = ""): string => execFileSync(CLI, options, { ...ROOM, input });

export function json<T>(options: string[], input = ""): T[] {
  return run([...options, "--json"], input).trim().split("\n").map((line) => JSON.parse(line));
}
