// Runs Python. Unlike Flet's own worker it starts while Flutter is still loading, and it imports
// from the app's zip instead of unpacking it.

const flet_js = { documentUrl: location.href };
const early = [];
onmessage = ({ data }) => early.push(data);

async function unpack(name) {
  const packed = await fetch(`${name}.pack`);
  return new Response(packed.body.pipeThrough(new DecompressionStream("gzip")));
}

const bytesOf = async (name) => new Uint8Array(await (await unpack(name)).arrayBuffer());

try {
  const archives = Promise.all([bytesOf("app"), bytesOf("extensions")]);
  const { loadPyodide } = await import("./pyodide/pyodide.mjs");
  const stdLibURL = URL.createObjectURL(await (await unpack("standard")).blob());
  const python = await loadPyodide({ stdLibURL });
  python.runPython("import gc, sys; gc.disable(); sys.path[:0] = ['/extensions', '/app.zip']");
  const [app, extensions] = await archives;
  python.FS.writeFile("/app.zip", app, { canOwn: true });
  python.unpackArchive(extensions, "zip", { extractDir: "/extensions" });
  python.registerJsModule("flet_js", flet_js);
  postMessage("loaded");
  await python.runPythonAsync("import main");
  await flet_js.start_connection((message) => {
    const bytes = message.toJs();
    postMessage(bytes, [bytes.buffer]);
  });
  onmessage = ({ data }) => flet_js.send(data);
  early.forEach((data) => flet_js.send(data));
} catch (error) {
  console.error(error);
  postMessage("failed");
}
