// Starts the phone-only app: one tab at a time, from one whole release, with Python in a worker.
// The build puts releases.js above this.

const tabs = new BroadcastChannel("companion");
const progress = document.getElementById("progress");
let installPrompt = null;
addEventListener("beforeinstallprompt", (event) => (installPrompt = event));

const next = (target, type) => new Promise((done) => target.addEventListener(type, done, { once: true }));

// A release is only ever swapped in here, before the app opens.
async function fetchRelease() {
  const workers = navigator.serviceWorker;
  const registration = await workers?.getRegistration();
  const ready = registration && (await releases.get("ready"));
  if (ready && ready.id !== (await releases.get("in-use"))?.id) {
    await releases.set("in-use", ready);
    location.reload();
    await new Promise(() => {});
  }
  const registering = workers?.register("sw.js").catch(() => null);
  if (registration?.active) return void registration.update().catch(() => {});
  // Without service workers, as in some private windows, the app still runs while online.
  const worker = (await registering)?.installing;
  if (!worker) return;
  cover.show("Downloading, once, so that it works offline…", { busy: true });
  workers.onmessage = ({ data }) => (progress.value = 0.7 * data);
  while (worker.state !== "activated") {
    await next(worker, "statechange");
    if (worker.state === "redundant") throw new Error("The download failed.");
  }
}

function startPython() {
  const worker = new Worker("worker.js", { type: "module" });
  const shown = new Promise((resolve, reject) => {
    let toFlutter;
    worker.onerror = reject;
    worker.onmessage = ({ data }) => {
      if (data === "loaded") progress.value = 0.85;
      else if (data === "shown") resolve();
      else if (data === "failed") reject(new Error("Python did not start."));
      else toFlutter(data);
    };
    // Flet's client calls these three.
    window.jsConnect = async (app, args, onMessage) => void (toFlutter = onMessage);
    window.jsSend = async (app, data) => worker.postMessage(data, [data.buffer]);
    window.jsDisconnect = async () => {};
  });
  return { worker, shown };
}

// Before the first game, because an iPhone's installed app does not share Safari's storage.
function offerInstall() {
  const isInstalled = matchMedia("(display-mode: standalone)").matches || navigator.standalone;
  if (isInstalled || localStorage.getItem("install offered")) return cover.hide();
  const carryOn = () => {
    localStorage.setItem("install offered", "yes");
    clearOffers();
    cover.hide();
  };
  cover.show("Ready, and it now works offline. Add it to your home screen before your first game.");
  offer("Add to Home Screen", () => {
    if (installPrompt) return installPrompt.prompt().then(carryOn);
    cover.show(
      "On an iPhone, tap Share and then “Add to Home Screen”, and open it from there once while " +
        "online: it keeps its own scores, apart from Safari’s. Elsewhere, look in the browser’s menu.",
    );
  });
  offer("Use it in the browser", carryOn, "plain");
}

// Runs for as long as this tab holds the lock.
async function run() {
  clearOffers();
  cover.show("", { busy: true });
  try {
    await fetchRelease();
  } catch {
    return stop("The download did not finish. Check the connection and the phone’s free space.");
  }
  navigator.storage?.persist?.();
  progress.value = 0.7;
  flet.pyodide = true;
  const { worker, shown } = startPython();
  startFlutter();
  shown.then(offerInstall, () => couldNotStart());
  await next(tabs, "message");
  worker.terminate();
  stop("Companion is now open in another tab.", "Reload");
}

function waitForOtherTab() {
  cover.show("Companion is open in another tab. Only one can keep the score.");
  offer("Use it here", () => tabs.postMessage("let go"));
  navigator.locks.request("companion", run);
}

if (navigator.locks) {
  navigator.locks
    .request("companion", { ifAvailable: true }, (lock) => (lock ? run() : waitForOtherTab()))
    .catch(() => stop("This browser refuses to store data, so scores could not be kept."));
} else {
  stop("Companion needs an https:// address and a current browser.");
}
