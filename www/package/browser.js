// `import { Workspace } from "planground"` in a browser.

import init from "../../dist/engine/planground.js";

await init();

export * from "../../dist/engine/planground.js";
