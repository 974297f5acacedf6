// Starts the service worker, takes up a new release as a page opens, and shows what is downloaded.
const workers = navigator.serviceWorker;
const version = document.querySelector("meta[name=release]")?.content;
// The first lesson has the connection to itself.
const DELAY_MS = 3000;
const PARTS = [
  ["Lessons and quizzes", /^(lessons|quizzes)\//],
  ["Puzzles", /^puzzles\//],
  ["Opponents and Stockfish, for play and review", /^(engine|models)\//],
  ["The app", /./],
];

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function ask(worker, ...message) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(message, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

async function start() {
  const { controller } = workers;
  // Nothing has begun in this page yet. The worker declines if there is another, which may be one that is just closing.
  let state = controller && (await ask(controller, "take over"));
  if (state === "busy") state = await pause(200).then(() => ask(controller, "take over"));
  if (state === "done") return location.reload();
  if (!controller) await pause(DELAY_MS);
  await (await workers.register("sw.js")).update();
  await ask((await workers.ready).active, "claim", version);
}
// With no connection, or in a private window, the page works as it is.
if (workers) start().catch(() => {});

/** A sentence, and a line for each part. */
async function describe() {
  if (!workers) return ["Tabiya can be kept for offline use only from an https address, or from this computer."];
  const { active, installing } = (await workers.getRegistration()) ?? {};
  if (!active && !installing) return ["Nothing is downloaded yet."];
  const { files, hasNext } = await ask(active ?? installing, "list");
  const line = (part) => {
    const own = files.filter(([name]) => PARTS.find(([, names]) => names.test(name)) === part);
    const [size, kept] = [own.reduce((sum, [, size]) => sum + size, 0), own.filter(([, , isKept]) => isKept).length];
    return `${part[0]}: ${kept === own.length ? `${(size / 1e6).toFixed(1)} MB, downloaded` : `${kept} of ${own.length} files`}`;
  };
  const state = files.every(([, , isKept]) => isKept) ? "Tabiya works here with no connection." : installing ? "Downloading…" : "The browser has cleared some files.";
  return [state + (hasNext ? " A new version is ready: close Tabiya's other tabs, and reload." : ""), ...PARTS.map(line)];
}

customElements.define(
  "offline-files",
  class extends HTMLElement {
    async connectedCallback() {
      const element = (tag, ...children) => {
        const made = document.createElement(tag);
        made.append(...children);
        return made;
      };
      while (this.isConnected) {
        const [state, ...parts] = await describe().catch(() => ["This browser does not let Tabiya keep its files."]);
        if (this.textContent !== state + parts.join("")) this.replaceChildren(element("p", state), element("ul", ...parts.map((part) => element("li", part))));
        await pause(1000);
      }
    }
  },
);
