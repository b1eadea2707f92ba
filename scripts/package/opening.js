// Runs the app once, outside a browser, to write down the screen that it opens with.

import { JSDOM } from "jsdom";

/**
 * What a control shows is a property, and markup holds only attributes.
 * @param {HTMLElement} body
 */
function writeValues(body) {
  for (const input of body.querySelectorAll("input")) input.toggleAttribute("checked", input.checked);
  for (const select of body.querySelectorAll("select")) {
    const chosen = select.selectedIndex;
    [...select.options].forEach((option, at) => option.toggleAttribute("selected", at === chosen));
  }
}

/**
 * @param {string} page The site's page, without the opening screen. Its scripts and styles are not fetched.
 * @param {string} script The loader and its glue, as a module.
 * @param {Buffer} wasm The main module. No other part arrives, so the markup is that of the app's first frame.
 * @returns {Promise<string>}
 */
export async function openingScreen(page, script, wasm) {
  const { window } = new JSDOM(page, { url: "http://localhost/", runScripts: "outside-only", pretendToBeVisual: true });
  const inlined = Object.assign(window.document.createElement("template"), { id: "wasm", textContent: wasm.toString("base64") });
  window.document.getElementById("wasm")?.replaceWith(inlined);
  /** @type {MessagePort[]} An open port would keep Node running. */
  const ports = [];
  class Channel extends MessageChannel {
    constructor() {
      super();
      ports.push(this.port1);
    }
  }
  // jsdom lacks these.
  Object.assign(window.performance, { getEntriesByType: () => [] });
  Object.assign(window, { MessageChannel: Channel, TextDecoder, TextEncoder, fetch: () => new Promise(() => {}) });
  await window.eval(`(async () => { ${script.replaceAll("import.meta.url", "location.href")} })()`);
  await new Promise((drawn) => window.requestAnimationFrame(drawn));

  const { body } = window.document;
  body.querySelector("#stopped")?.remove();
  if (!body.querySelector('[data-figure="verdict"]')) throw new Error("The app gave no opening answer.");
  const styled = body.querySelector("[style]");
  if (styled) throw new Error(`The Content-Security-Policy would block this style: ${styled.outerHTML}`);
  // Course pages and tests may trust that a `data-figure` is live.
  for (const figure of body.querySelectorAll("[data-figure]")) figure.removeAttribute("data-figure");
  writeValues(body);
  // For a moment the app is in the page too, with the same ids and groups of radio buttons.
  const markup = body.innerHTML.replace(/<!--.*?-->/gs, "").replace(/\bid(?=\d)/g, "early").trim();
  window.close();
  for (const port of ports) port.close();
  return markup;
}
