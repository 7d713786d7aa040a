// `import { Workspace } from "planground"` in Node.js.

import { readFileSync } from "node:fs";
import { initSync, setCatalogue } from "../../dist/engine/planground.js";

initSync({ module: readFileSync(new URL("../../dist/engine/planground_bg.wasm", import.meta.url)) });
setCatalogue((file) => readFileSync(new URL(`../../dist/catalogue/${file}`, import.meta.url), "utf8"));

export * from "../../dist/engine/planground.js";
