// `import { Workspace } from "planground"` in Node.js.

import { readFileSync } from "node:fs";
import { addPartSync, initSync } from "../../dist/engine/planground.js";

const read = (part) => readFileSync(new URL(`../../dist/engine/planground_${part}.wasm`, import.meta.url));

initSync({ module: read("bg") });
addPartSync(read("tools"));

export * from "../../dist/engine/planground.js";
