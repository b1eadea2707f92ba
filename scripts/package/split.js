// Cuts the wasm into a main module and the parts that `later!` names. Trunk cannot do that.

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const FOLDER = "target/split";
/** Leptos brings these in for server functions, which this app does not have. */
const UNUSED_EXPORTS = /intounderlying/;
/** A request costs more than this many bytes do. */
const SMALL_BYTES = 8000;
const PACK = "chunk_small.wasm";

/** @type {(tool: string, ...values: string[]) => void} */
const run = (tool, ...values) => void execFileSync(tool, values, { cwd: FOLDER, stdio: "pipe" });

/** @returns {string[]} What Trunk gives wasm-opt for the whole wasm. */
function optimiserSettings() {
  return readFileSync("index.html", "utf8").match(/data-wasm-opt-params="([^"]+)"/)?.[1].split(" ") ?? [];
}

/** @type {(name: string, settings: string[]) => void} */
function dropUnusedExports(name, settings) {
  const exports = WebAssembly.Module.exports(new WebAssembly.Module(readFileSync(join(FOLDER, name))));
  const used = exports.map((item) => item.name).filter((item) => !UNUSED_EXPORTS.test(item));
  writeFileSync(join(FOLDER, "used.json"), JSON.stringify(used.map((item) => ({ name: item, export: item, root: true }))));
  const features = settings.filter((setting) => setting.startsWith("--enable-"));
  run("wasm-metadce", name, ...features, "--debuginfo", "--graph-file", "used.json", "--output", name);
}

/** @type {(name: string, change: (content: string) => string) => void} */
function rewrite(name, change) {
  const path = join(FOLDER, name);
  writeFileSync(path, change(readFileSync(path, "latin1")), "latin1");
}

/** Gathers the small modules that parts share into one file, and has the splitter's script load all through `moduleBytes`. */
function packParts() {
  let pack = Buffer.alloc(0);
  /** @type {(call: string, name: string) => string} */
  const load = (_call, name) => {
    const bytes = readFileSync(join(FOLDER, name));
    if (!name.startsWith("chunk") || bytes.length > SMALL_BYTES) return `moduleBytes(new URL("./${name}", import.meta.url), 0, ${bytes.length})`;
    rmSync(join(FOLDER, name));
    pack = Buffer.concat([pack, bytes]);
    return `moduleBytes(new URL("./${PACK}", import.meta.url), ${pack.length - bytes.length}, ${pack.length})`;
  };
  rewrite("__wasm_split.js", (script) => {
    const loading = script.replace(/fetch\(new URL\("\.\/([\w.]+)", import\.meta\.url\)\)/g, load);
    return `import { moduleBytes } from "./loader/parts.js";\n${loading.replaceAll("instantiateStreaming(src,", "instantiate(await src,")}`;
  });
  writeFileSync(join(FOLDER, PACK), pack);
}

/** Each import's name ends in a hash, both in the wasm and in its glue. A count of the same length compresses. */
function numberImports() {
  /** @type {Map<string, string>} */
  const counts = new Map();
  /** @type {(hash: string) => string} */
  const count = (hash) => counts.getOrInsert(hash, String(counts.size).padStart(hash.length, "0"));
  for (const name of ["app_bg.wasm", "app.js"]) rewrite(name, (content) => content.replace(/(?<=__wbg_\w+_)[0-9a-f]{16}/g, count));
}

/**
 * @param {string} wasm The path of a build with the `split` feature and its relocations.
 * @returns {string} A folder like Trunk's, with the parts beside `app_bg.wasm`.
 */
export function split(wasm) {
  const settings = optimiserSettings();
  rmSync(FOLDER, { recursive: true, force: true });
  execFileSync("wasm-split-cli", [wasm, FOLDER, "--out-name", "app"]);
  run("wasm-bindgen", "app.wasm", "--target", "web", "--no-demangle", "--keep-lld-exports", "--no-typescript", "--out-dir", ".");
  rmSync(join(FOLDER, "app.wasm"));
  dropUnusedExports("app_bg.wasm", settings);
  for (const name of readdirSync(FOLDER).filter((file) => file.endsWith(".wasm"))) {
    run("wasm-opt", name, "-Oz", ...settings, "--strip-debug", "--strip-producers", "--strip-target-features", "--output", name);
  }
  packParts();
  numberImports();
  for (const name of ["loader.js", "loader"]) cpSync(join("scripts", name), join(FOLDER, name), { recursive: true });
  return FOLDER;
}
