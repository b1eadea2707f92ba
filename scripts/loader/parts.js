// Fetches the parts of the wasm for the splitter's script. See scripts/package/split.js.

/** @type {Map<string, Promise<ArrayBuffer>>} Several small modules may be in one file. */
const underWay = new Map();

const PAUSE_MS = 1000;

/**
 * A phone's connection often drops for a moment. Firefox also ends every request as the user leaves, which is no fault to report.
 * @param {URL} address
 */
async function downloadPatiently(address) {
  try {
    return await download(address);
  } catch {
    await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    return await download(address);
  } finally {
    // A file that failed is asked for again.
    underWay.delete(address.href);
  }
}

/** @param {URL} address */
async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} gave status ${response.status}.`);
  return response.arrayBuffer();
}

/**
 * Streaming would refuse a host that serves wasm under another media type, so this gives plain bytes.
 * @param {URL} address
 * @param {number} start
 * @param {number} end
 */
export async function moduleBytes(address, start, end) {
  if (!underWay.has(address.href)) underWay.set(address.href, downloadPatiently(address));
  return (await underWay.get(address.href))?.slice(start, end);
}
