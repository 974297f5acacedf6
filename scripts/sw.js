// Keeps each release whole in a cache of its own, and serves pages from the oldest. seal.js puts RELEASE above.
// A release takes over when the older one is deleted. Waiting for its own worker to be activated can take minutes.
const SCOPE = registration.scope;
// Other sites on this origin have caches too.
const FAMILY = `tabiya ${SCOPE} `;
const CACHE = FAMILY + RELEASE.version;
// A cache gets this last, once it is whole.
const LIST = `${SCOPE}release.json`;
const LANES = 4;
/** The server of a checkout marks its files, which change as their author works. */
const isLive = (response) => response.headers.has("tabiya-overlay");

async function isGenuine(response, hash, version = RELEASE.version) {
  // Hosts add to a page as they serve it, so that is known by its version.
  if (!hash) return (await response.text()).includes(version);
  const digest = await crypto.subtle.digest("SHA-256", await response.arrayBuffer());
  return hash === `sha256-${btoa(String.fromCharCode(...new Uint8Array(digest)))}`;
}

async function download(cache, name, hash) {
  const address = SCOPE + name;
  // An earlier try, or an earlier release, may have the very file.
  const kept = await caches.match(address);
  const isKept = kept && (await isGenuine(kept.clone(), hash));
  const response = isKept ? kept : await fetch(address, { cache: "no-cache", priority: "low" });
  if (!isKept && !(response.ok && (isLive(response) || (await isGenuine(response.clone(), hash))))) throw new Error(`${name} is not of this release`);
  await cache.put(address, response);
}

const family = async () => (await caches.keys()).filter((name) => name.startsWith(FAMILY));
const forget = (names) => Promise.all(names.map((name) => caches.delete(name)));

/** The whole releases' caches, oldest first. */
async function releases() {
  const names = await family();
  const lists = await Promise.all(names.map((cacheName) => caches.match(LIST, { cacheName })));
  return names.filter((_, place) => lists[place]);
}

/** The release that pages are served from: its cache, and the hash of each file by address. */
let serving;
async function served() {
  const [cacheName] = await releases();
  const { version, files } = await (await caches.match(LIST, { cacheName })).json();
  return { cacheName, version, hashes: new Map([[SCOPE], ...files.map(([name, hash]) => [SCOPE + name, hash])]) };
}

async function install() {
  const [cache, left] = [await caches.open(CACHE), [...RELEASE.files, [""]]];
  const lane = async () => {
    while (left.length) await download(cache, ...left.shift());
  };
  await Promise.all(Array.from({ length: LANES }, lane));
  await cache.put(LIST, Response.json(RELEASE));
  const [inUse] = await releases();
  await forget((await family()).filter((name) => name !== inUse && name !== CACHE));
}

async function takeOver() {
  const older = (await releases()).slice(0, -1);
  await forget(older);
  serving = undefined;
}

async function answer(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  const { cacheName, version, hashes } = (await (serving ??= served().catch(() => void (serving = undefined)))) ?? {};
  if (!hashes?.has(address)) return fetch(request);
  const kept = await caches.match(address, { cacheName });
  // A worker takes its address from the response, which would lose the query.
  const reply = (response) => (request.destination === "worker" ? new Response(response.body, response) : response);
  if (kept) return isLive(kept) ? fetch(request).catch(() => reply(kept)) : reply(kept);
  // A file has been cleared. A later release's copy will do only for a page that is just opening, and then all is fetched anew.
  const response = await fetch(address, { cache: "no-cache" });
  if (isLive(response) || (await isGenuine(response.clone(), hashes.get(address), version))) {
    await (await caches.open(cacheName)).put(address, response.clone());
    return reply(response);
  }
  if (request.mode !== "navigate") return Response.error();
  if (!(await response.clone().text()).includes('name="release"')) return response;
  await forget([cacheName]);
  serving = undefined;
  return response;
}

async function list() {
  const [cacheName = CACHE, next] = await releases();
  const cache = await caches.open(cacheName);
  const { files } = (await (await cache.match(LIST))?.json()) ?? RELEASE;
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  return { files: files.map(([name, , size]) => [name, size, kept.has(new URL(name, SCOPE).href)]), hasNext: Boolean(next) };
}

async function hear([word, version]) {
  if (word === "list") return list();
  if (word === "claim") return version === RELEASE.version && clients.claim();
  if ((await releases()).length < 2) return "none";
  const pages = (await clients.matchAll({ includeUncontrolled: true })).filter(({ url }) => url.startsWith(SCOPE));
  return pages.length === 1 ? takeOver().then(() => "done") : "busy";
}

addEventListener("install", (event) => event.waitUntil(install()));
// No page of an older release is left by then.
addEventListener("activate", (event) => event.waitUntil(takeOver()));
addEventListener("message", (event) => event.waitUntil(hear(event.data).then((reply) => event.ports[0].postMessage(reply))));
addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  // The engines of `tabiya serve` hold a request open while they think.
  if (method === "GET" && url.startsWith(SCOPE) && !url.startsWith(`${SCOPE}engines/`)) event.respondWith(answer(event.request));
});
