import { readFileSync } from "node:fs";

const glue = import.meta.resolve("#engine");
const module = await WebAssembly.compile(readFileSync(new URL(import.meta.resolve("#engine/wasm"))));
let instances = 0;

/** The built engine's exports, on a wasm instance and a memory that nothing else has used. */
export async function freshEngine() {
  const engine = await import(`${glue}?instance=${instances++}`);
  const { memory } = await engine.default({ module_or_path: module });
  engine.setCatalogue((file) => readFileSync(new URL(`../catalogue/${file}`, glue), "utf8"));
  return { ...engine, memory };
}
