// Prints each replay's name and final hash, as `wasm.rs` finds them: node wasm.mjs MODULE FILE...
import { readFileSync } from "node:fs";

const [binary, ...files] = process.argv.slice(2);
const module = new WebAssembly.Module(readFileSync(binary));
// The simulation asks nothing of its host, so an import that is called is a fault.
const imports = {};
for (const { module: from, name } of WebAssembly.Module.imports(module)) {
  (imports[from] ??= {})[name] = () => {
    throw new Error(`the simulation called ${name}`);
  };
}
const game = new WebAssembly.Instance(module, imports).exports;

for (const file of files) {
  const bytes = readFileSync(file);
  const place = game.stowaway_make_room(bytes.length);
  new Uint8Array(game.memory.buffer, place, bytes.length).set(bytes);
  const hash = BigInt.asUintN(64, game.stowaway_verify());
  console.log(file, hash === 0n ? "failed" : hash.toString(16).padStart(16, "0"));
}
