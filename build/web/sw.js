// Downloads a release, and serves the one in use. The build adds RELEASE and releases.js above.

// A file is kept under its hash, so one that has not changed is not downloaded again. The
// integrity check fails on a file from any other release, so two releases are never mixed.
async function obtain(release, name) {
  const { integrity } = release.files[name];
  const key = `${name}?${integrity}`;
  const cache = await caches.open(releases.prefix + release.id);
  const kept = await cache.match(key);
  if (kept) return kept;
  const response = (await caches.match(key)) ?? (await fetch(name, { cache: "reload", integrity }));
  await cache.put(key, response.clone());
  return response;
}

async function install() {
  const wanted = [];
  for (const [name, file] of Object.entries(RELEASE.files)) {
    // Of the renderers, take the one that this browser used for the last release.
    if (!file.onDemand || (await caches.match(name, { ignoreSearch: true }))) wanted.push(name);
  }
  const total = wanted.reduce((sum, name) => sum + RELEASE.files[name].size, 0);
  let done = 0;
  await Promise.all(
    wanted.map(async (name) => {
      await obtain(RELEASE, name);
      done += RELEASE.files[name].size;
      const pages = await clients.matchAll({ includeUncontrolled: true });
      pages.forEach((page) => page.postMessage(done / total));
    }),
  );
  const inUse = await releases.get("in-use");
  if (!inUse) await releases.set("in-use", RELEASE);
  await releases.set("ready", RELEASE);
  await releases.deleteAllBut(RELEASE.id, inUse?.id);
  skipWaiting();
}

async function serve(request) {
  const release = (await releases.get("in-use")) ?? RELEASE;
  const name = request.url.split(/[?#]/)[0].slice(registration.scope.length) || "index.html";
  return Object.hasOwn(release.files, name) ? obtain(release, name) : fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  if (event.request.url.startsWith(registration.scope)) event.respondWith(serve(event.request));
});
