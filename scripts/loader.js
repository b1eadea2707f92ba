// Starts the app in the browser.

// @ts-expect-error Trunk writes app.js beside this file.
import init from "./app.js";
import { startWithin } from "./loader/boundary.js";
import { fuse } from "./loader/fuse.js";
import { hideOpening, watchOpening } from "./loader/opening.js";
import { keepPlaceInHistory } from "./loader/place.js";
import { selectNumbersOnEntry } from "./loader/selection.js";
import { showStopped } from "./loader/stopped.js";
import { translation } from "./loader/translation.js";
import { until } from "./loader/until.js";

/**
 * The site links to the wasm; the single file holds it as base64.
 * @param {HTMLElement | null} source
 * @returns {string | Uint8Array}
 */
function wasmOf(source) {
  if (source instanceof HTMLLinkElement) return source.href;
  const text = atob(source?.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** Only the published site has a service worker. An embed does without, so that it loads no more than its own panel. */
async function keepForOffline() {
  if (!document.documentElement.dataset.release || new URLSearchParams(location.hash.slice(1)).has("embed")) return;
  // The app's own requests go first.
  await new Promise((idle) => setTimeout(idle, 1000));
  try {
    await navigator.serviceWorker.register("./worker.js");
  } catch {
    // A sandbox, plain HTTP or a private window has none. The page then needs its connection.
  }
}

selectNumbersOnEntry();
keepPlaceInHistory();
try {
  const handOver = watchOpening();
  await startWithin([translation, fuse(showStopped)], () => init({ module_or_path: wasmOf(document.getElementById("wasm")) }));
  // The app works out and builds its first screen in several tasks, and may need another part of the wasm for it.
  await until(() => !document.querySelector("body > .on-its-way, .being-built"));
  const loading = document.getElementById("loading");
  // The app must be on show before it can take the focus.
  loading?.classList.add("over");
  await handOver();
  loading?.remove();
  keepForOffline();
} catch (error) {
  hideOpening();
  // If the wasm ran and then stopped, another message has taken this one's place.
  const status = document.getElementById("status");
  if (status) {
    status.role = "alert";
    status.className = "warning";
    status.textContent =
      "The calculator could not load. Check your connection and that WebAssembly is allowed, then reload the page.";
  }
  console.error(error);
}
