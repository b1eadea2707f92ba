// Stands between the page and the wasm, where every call in either direction can be seen.

/** @typedef {(...values: any[]) => unknown} Call */
/** @typedef {(name: string, call: Call) => Call} Wrap */

/**
 * @typedef {object} Layer
 * @property {Wrap} exported Wraps a function of the wasm, which the page's listeners and timers call.
 * @property {Wrap} imported Wraps a function of the page, which the wasm calls.
 */

/**
 * @template {object} T
 * @param {T} items
 * @param {Wrap[]} wraps The first is the innermost.
 * @returns {T}
 */
function wrapAll(items, wraps) {
  const entries = Object.entries(items).map(([name, item]) => [
    name,
    typeof item === "function" ? wraps.reduce((call, wrap) => wrap(name, call), item) : item,
  ]);
  return Object.fromEntries(entries);
}

/**
 * wasm-bindgen keeps the imports and exports to itself, so they are wrapped as it hands them to the browser.
 * @param {Layer[]} layers
 * @param {() => Promise<unknown>} start Has wasm-bindgen load and run the wasm.
 */
export async function startWithin(layers, start) {
  /** @type {(make: (source: any, imports: WebAssembly.Imports) => Promise<any>) => Call} */
  const wrapping = (make) => async (source, /** @type {WebAssembly.Imports} */ imports) => {
    const inward = layers.map((layer) => layer.exported);
    const outward = layers.map((layer) => layer.imported);
    const modules = Object.entries(imports).map(([name, items]) => [name, wrapAll(items, outward)]);
    const { module, instance } = await make(source, Object.fromEntries(modules));
    // Making the instance and starting the app would be one long task.
    await new Promise((resume) => setTimeout(resume));
    return { module, instance: { exports: wrapAll(instance.exports, inward) } };
  };
  const { instantiate, instantiateStreaming } = WebAssembly;
  Object.assign(WebAssembly, { instantiate: wrapping(instantiate), instantiateStreaming: wrapping(instantiateStreaming) });
  try {
    await start();
  } finally {
    Object.assign(WebAssembly, { instantiate, instantiateStreaming });
  }
}
