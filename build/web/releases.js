// Which release is in use, and which has been downloaded whole. The page and the service worker
// share this, so that a swap is one write and does not depend on when a worker takes over.

const releases = {
  prefix: `companion ${new URL(".", location).pathname} `,

  async get(which) {
    const kept = await caches.match(which, { cacheName: `${this.prefix}releases` });
    return kept?.json();
  },

  async set(which, release) {
    const cache = await caches.open(`${this.prefix}releases`);
    await cache.put(which, new Response(JSON.stringify(release)));
  },

  async deleteAllBut(...ids) {
    const kept = ["releases", ...ids].map((id) => this.prefix + id);
    for (const name of await caches.keys()) {
      if (name.startsWith(this.prefix) && !kept.includes(name)) await caches.delete(name);
    }
  },
};
