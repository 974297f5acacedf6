// The peer, as the page sees it.
import { Chess, type Position } from "chessops/chess";
import { perft } from "chessops/debug";
import { parseFen } from "chessops/fen";
import { type ChildNode, type PgnNodeData, PgnParser, startingPosition } from "chessops/pgn";
import { parseSan } from "chessops/san";

export const peer = {
  perft: (fen: string, depth: number): number => perft(Chess.fromSetup(parseFen(fen).unwrap()).unwrap(), depth),

  /** Reads a file and plays every move, variations too. Returns the number of games. */
  async read(file: File): Promise<number> {
    const play = (position: Position, nodes: ChildNode<PgnNodeData>[]): void => {
      for (const node of nodes) {
        const next = nodes.length > 1 ? position.clone() : position;
        const move = parseSan(next, node.data.san);
        if (!move) throw new Error(`illegal move ${node.data.san}`);
        next.play(move);
        play(next, node.children);
      }
    };
    let games = 0;
    new PgnParser((game) => {
      play(startingPosition(game.headers).unwrap(), game.moves.children);
      games++;
    }).parse(await file.text());
    return games;
  },
};

declare global {
  interface Window {
    chessops: typeof peer;
    tabiya: Pick<typeof peer, "perft">;
  }
}

window.chessops = peer;
