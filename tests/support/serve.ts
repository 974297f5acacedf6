import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { CLI } from "./board.ts";
import { test as base } from "./site.ts";

export const test = base.extend<{ serve: (...options: string[]) => Promise<URL> }>({
  // Starts `tabiya serve`, and gives the address that it prints.
  serve: async ({}, use) => {
    const children: ChildProcessWithoutNullStreams[] = [];
    await use(async (...options) => {
      const child = spawn(CLI, ["serve", "--port", "0", ...options]);
      children.push(child);
      return new URL(/http\S+/.exec(String(await once(child.stdout, "data")))?.[0] ?? "");
    });
    children.forEach((child) => child.kill());
  },
});
