// Keeps one whole version of the game, and serves it with or without a network.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Other games may share the origin.
const FAMILY = `hit-the-donut ${worker.registration.scope} `;
const CACHE = FAMILY + OFFLINE.version;
const PAGE = "index.html";

async function keepAll() {
  const cache = await caches.open(CACHE);
  for (const file of OFFLINE.files) {
    // A file's name says what is in it, so an update fetches only what has changed.
    const kept = await caches.match(file);
    await (kept ? cache.put(file, kept) : cache.add(file));
  }
  const page = await fetch(PAGE, { cache: "no-cache" });
  const text = await page.text();
  // A host that is half-way through an update must not leave a page here without its files.
  if (!page.ok || !text.includes(OFFLINE.version)) throw new Error("the page is of another version");
  await cache.put(PAGE, new Response(text, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
}

async function forgetOthers() {
  const others = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

worker.addEventListener("install", (event) => event.waitUntil(keepAll()));
worker.addEventListener("activate", (event) => event.waitUntil(forgetOthers()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  const { scope } = worker.registration;
  const address = event.request.url.split(/[?#]/)[0];
  const file = address.startsWith(scope) ? address.slice(scope.length) || PAGE : "";
  if (file === PAGE || OFFLINE.files.includes(file)) {
    event.respondWith(caches.match(file, { cacheName: CACHE }).then((kept) => kept ?? fetch(event.request)));
  }
});
