// Fetches the parts of the wasm for the splitter's script. See scripts/package/split.js.

/** @type {Map<string, Promise<ArrayBuffer>>} Several small modules may be in one file. */
const underWay = new Map();

/** @param {URL} address */
async function download(address) {
  try {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`${address} gave status ${response.status}.`);
    return await response.arrayBuffer();
  } finally {
    // A file that failed, or came damaged, is asked for again.
    underWay.delete(address.href);
  }
}

/**
 * Streaming would refuse a host that serves wasm under another media type, so this gives plain bytes.
 * @param {URL} address
 * @param {number} start
 * @param {number} end
 */
export async function moduleBytes(address, start, end) {
  if (!underWay.has(address.href)) underWay.set(address.href, download(address));
  return (await underWay.get(address.href))?.slice(start, end);
}
