// Timing from inside the page, so that the driver's round trips are not counted.

/**
 * @typedef {object} Probe
 * @property {(act: () => void, done?: () => boolean) => Promise<{ blocked: number, settled: number }>} time
 *   `blocked` runs to the end of the first layout, `settled` until the figures are current.
 * @property {() => number} longestTask Since the last call. Chromium reports only tasks over 50 ms.
 * @property {() => number} wasmBytes
 */

/** Runs in the page before the app does. */
export function installProbe() {
  const nextTask = () =>
    new Promise((resume) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resume;
      port2.postMessage(0);
    });
  let longest = 0;
  new PerformanceObserver((tasks) => tasks.getEntries().forEach((task) => (longest = Math.max(longest, task.duration)))).observe({ type: "longtask" });
  /** @type {WebAssembly.Memory | undefined} */
  let memory;
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (source, imports) => {
    const result = await instantiate(source, imports);
    memory ??= /** @type {WebAssembly.Memory} */ (result.instance.exports.memory);
    return result;
  };
  /** @type {Probe} */
  const probe = {
    async time(act, done = () => true) {
      await new Promise(requestAnimationFrame);
      await nextTask();
      const start = performance.now();
      const laidOut = () => document.body.offsetHeight && performance.now() - start;
      act();
      // The app's effects are microtasks, and a chain of them ends well within this many turns.
      for (let turn = 0; turn < 100; turn++) await null;
      const blocked = laidOut();
      while (!done() || document.querySelector('[aria-busy="true"]')) await new Promise((resume) => setTimeout(resume, 1));
      return { blocked, settled: laidOut() };
    },
    longestTask: () => ([longest, (longest = 0)])[0],
    wasmBytes: () => memory?.buffer.byteLength ?? 0,
  };
  Object.assign(window, { probe });
}

/**
 * @param {number[]} values
 * @param {number} share
 * @returns {number}
 */
export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
}
