// The planner's long-range plans against Stockfish.
import { Chess } from "chessops/chess";
import { makeFen, parseFen } from "chessops/fen";
import { parseUci } from "chessops/util";
import { CLI } from "./board.ts";
import { engine } from "./uci.ts";

export const ENDINGS = { "two rooks": ["rook", "rook"], queen: ["queen"], rook: ["rook"] } as const;

export function seeded(seed: number): (below: number) => number {
  return (below) => (seed = (seed * 48271) % 2147483647) % below;
}

export const position = (fen: string): Chess => Chess.fromSetup(parseFen(fen).unwrap()).unwrap();

export function after(fen: string, moves: string[]): string {
  const chess = position(fen);
  for (const move of moves) chess.play(parseUci(move)!);
  return makeFen(chess.toSetup());
}

/** With the stronger side to move, every legal one is won. */
function randomStart(roles: readonly ("rook" | "queen")[], random: (below: number) => number): Chess {
  for (;;) {
    const setup = parseFen("8/8/8/8/8/8/8/8 w - - 0 1").unwrap();
    const [color, other] = random(2) ? (["white", "black"] as const) : (["black", "white"] as const);
    setup.turn = color;
    setup.board.set(random(64), { role: "king", color: other });
    for (const role of ["king", ...roles] as const) setup.board.set(random(64), { role, color });
    const chess = Chess.fromSetup(setup);
    if (chess.isOk && setup.board.occupied.size() === roles.length + 2) return chess.value;
  }
}

/** The number of moves that each mate took, or Infinity where there was none in fifty. */
export async function playEndings(roles: readonly ("rook" | "queen")[], games: number, nodes: number): Promise<number[]> {
  const [players, random, lengths] = [[engine(CLI, "uci", "planner"), engine("stockfish")], seeded(2027), [] as number[]];
  while (lengths.length < games) {
    const chess = randomStart(roles, random);
    const [fen, moves] = [makeFen(chess.toSetup()), [] as string[]];
    while (!chess.isEnd() && moves.length < 100) {
      moves.push(await players[moves.length % 2].move(fen, moves, `nodes ${nodes}`));
      chess.play(parseUci(moves.at(-1)!)!);
    }
    lengths.push(chess.isCheckmate() ? Math.ceil(moves.length / 2) : Infinity);
  }
  for (const player of players) player.close();
  return lengths;
}
