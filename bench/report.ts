import { join } from "node:path";
import { buildSync } from "esbuild";

/** The peer, bundled for the page. */
export const chessops = buildSync({ entryPoints: [join(import.meta.dirname, "chessops.ts")], bundle: true, write: false }).outputFiles[0].text;

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

export function report(what: string, ours: string, peer: string, verdict: string): void {
  console.log(`\n${what}\n  Tabiya  ${ours}\n  ${peer}\n  ${verdict}`);
}

export async function seconds(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}
