// Unpacks the game's WebAssembly from the page and starts it. The same text runs in the worker that checks replays.
// scripts/web puts wasm-bindgen's glue before it.
"use strict";

/** @returns {Promise<WebAssembly.Module>} */
async function compileGame() {
  const text = atob(document.getElementById("code")?.textContent ?? "");
  const packed = new Uint8Array(text.length);
  for (let place = 0; place < text.length; place++) packed[place] = text.charCodeAt(place);
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }));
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
