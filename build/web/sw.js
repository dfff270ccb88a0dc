// Keeps one release for offline use. The build puts RELEASE and FILES above this.

const PREFIX = `companion ${registration.scope} `;
const CACHE = PREFIX + RELEASE;

// A file is kept under its hash, so one that has not changed is not downloaded again. The
// integrity check fails on a file from any other release, so two releases are never mixed.
async function obtain(name) {
  const { integrity } = FILES[name];
  const key = `${name}?${integrity}`;
  const cache = await caches.open(CACHE);
  const kept = await cache.match(key);
  if (kept) return kept;
  const response = (await caches.match(key)) ?? (await fetch(name, { cache: "reload", integrity }));
  await cache.put(key, response.clone());
  return response;
}

async function install() {
  const wanted = [];
  for (const [name, file] of Object.entries(FILES)) {
    // Of the renderers, take the one that this browser used for the last release.
    if (!file.onDemand || (await caches.match(name, { ignoreSearch: true }))) wanted.push(name);
  }
  const total = wanted.reduce((sum, name) => sum + FILES[name].size, 0);
  let done = 0;
  await Promise.all(
    wanted.map(async (name) => {
      await obtain(name);
      done += FILES[name].size;
      const pages = await clients.matchAll({ includeUncontrolled: true });
      pages.forEach((page) => page.postMessage(done / total));
    }),
  );
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await clients.claim();
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", () => skipWaiting());
addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  if (!address.startsWith(registration.scope)) return;
  const name = address.slice(registration.scope.length) || "index.html";
  if (Object.hasOwn(FILES, name)) event.respondWith(obtain(name));
});
