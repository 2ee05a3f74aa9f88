// What wasm-bindgen's glue gives loader.js. The functions are those of mod.rs and checker.rs.
declare const wasm_bindgen: {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  initSync(options: { module: WebAssembly.Module }): unknown;
  start(source: string, makeWorker: () => Worker): void;
  check(replay: Uint8Array): void;
};

/** What unpacker/src/lib.rs exports. */
type Unpacker = { memory: WebAssembly.Memory; make_room(length: number): void; address(): number; unpack(): number };
