// `import { Workspace } from "planground"` in Node.js.

import { readFileSync } from "node:fs";
import { initSync } from "../../dist/engine/planground.js";

initSync({ module: readFileSync(new URL("../../dist/engine/planground_bg.wasm", import.meta.url)) });

export * from "../../dist/engine/planground.js";
