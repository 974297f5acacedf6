// An engine's process, driven by UCI.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

export interface Engine {
  /** Sends lines, and returns the output up to and including its best move. */
  ask(...lines: string[]): Promise<string[]>;
  move(fen: string, moves: string[], limit: string): Promise<string>;
  close(): void;
}

export function engine(command: string, ...options: string[]): Engine {
  const child = spawn(command, options, { stdio: ["pipe", "pipe", "ignore"] });
  const outputLines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const ask = async (...lines: string[]): Promise<string[]> => {
    child.stdin.write(`${lines.join("\n")}\n`);
    const output: string[] = [];
    while (!output.at(-1)?.startsWith("bestmove")) {
      const line = await outputLines.next();
      if (line.done) throw new Error(`${command} exited`);
      output.push(line.value);
    }
    return output;
  };
  const move = async (fen: string, moves: string[], limit: string): Promise<string> =>
    (await ask(`position fen ${fen} moves ${moves.join(" ")}`, `go ${limit}`)).at(-1)!.split(" ")[1];
  return { ask, move, close: () => child.kill() };
}
