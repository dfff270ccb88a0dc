// Keeps one release for offline use. The build puts RELEASE and FILES above this.

const PREFIX = `companion ${registration.scope} `;
const CACHE = PREFIX + RELEASE;

// The integrity check fails on a file from any other release, so two are never mixed.
async function download(cache, name) {
  const response = await fetch(name, { cache: "no-cache", integrity: FILES[name].integrity });
  await cache.put(name, response.clone());
  return response;
}

async function install() {
  const cache = await caches.open(CACHE);
  const wanted = [];
  for (const [name, file] of Object.entries(FILES)) {
    // Of the renderers, take the one that this browser used for the last release.
    if (!file.onDemand || (await caches.match(name))) wanted.push(name);
  }
  const total = wanted.reduce((sum, name) => sum + FILES[name].size, 0);
  let done = 0;
  await Promise.all(
    wanted.map(async (name) => {
      if (!(await cache.match(name))) await download(cache, name);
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

async function serve(name) {
  const cache = await caches.open(CACHE);
  return (await cache.match(name)) ?? download(cache, name);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", () => skipWaiting());
addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  if (!address.startsWith(registration.scope)) return;
  const name = address.slice(registration.scope.length) || "index.html";
  if (Object.hasOwn(FILES, name)) event.respondWith(serve(name));
});
