// Unpacks the game's WebAssembly from the page and starts it. The same text runs in the worker that checks replays.
// scripts/web puts wasm-bindgen's glue before it.
"use strict";

/**
 * @param {string} id of a script that holds base 64
 * @returns {Uint8Array<ArrayBuffer>}
 */
function bytesOf(id) {
  const text = atob(document.getElementById(id)?.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let place = 0; place < text.length; place++) bytes[place] = text.charCodeAt(place);
  return bytes;
}

/** @returns {Promise<WebAssembly.Module>} */
async function compileGame() {
  const stream = new Blob([bytesOf("unpacker")]).stream().pipeThrough(new DecompressionStream("gzip"));
  const { instance } = await WebAssembly.instantiate(await new Response(stream).arrayBuffer());
  const unpacker = /** @type {Unpacker} */ (instance.exports);
  const room = (/** @type {number} */ length) => new Uint8Array(unpacker.memory.buffer, unpacker.address(), length);
  const packed = bytesOf("code");
  unpacker.make_room(packed.length);
  room(packed.length).set(packed);
  return WebAssembly.compile(room(unpacker.unpack()));
}

/**
 * @param {string} cause unless the game's panic hook has left a better one
 * @returns {void}
 */
function showTrouble(cause) {
  const place = document.getElementById("trouble-cause");
  if (place) place.textContent ||= cause;
  document.documentElement.dataset.showing = "trouble";
}

/**
 * @param {string} ownText
 * @returns {Promise<void>}
 */
async function runInPage(ownText) {
  const root = document.documentElement;
  // A browser's "Save page" keeps the state that the game was in.
  for (const name of Object.keys(root.dataset)) delete root.dataset[name];
  await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  const source = `<!doctype html>\n${root.outerHTML}`;
  // A listing opens without the game, until one of its runs is asked for.
  if (document.querySelector("main.listing") && !location.hash.includes("=")) {
    await new Promise((resolve) => addEventListener("hashchange", resolve));
  }
  const module = await compileGame();
  await wasm_bindgen({ module_or_path: module });
  addEventListener("error", (event) => {
    if (event.error instanceof WebAssembly.RuntimeError) showTrouble(event.message);
  });
  const workerAddress = URL.createObjectURL(new Blob([ownText], { type: "text/javascript" }));
  wasm_bindgen.start(source, () => {
    const worker = new Worker(workerAddress);
    worker.postMessage(module);
    return worker;
  });
}

/** @returns {void} */
function runInWorker() {
  onmessage = (/** @type {MessageEvent<WebAssembly.Module | Uint8Array>} */ { data }) => {
    if (data instanceof Uint8Array) wasm_bindgen.check(data);
    else wasm_bindgen.initSync({ module: data });
  };
}

if (typeof document === "undefined") {
  runInWorker();
} else {
  runInPage(document.currentScript?.textContent ?? "").catch((/** @type {unknown} */ error) => {
    showTrouble(`It could not start (${String(error)}). This file may be cut short, or the browser older than 2023.`);
  });
}
