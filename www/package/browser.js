// `import { Workspace } from "planground"` in a browser.

import init, { addPart } from "../../dist/engine/planground.js";

const [tools] = await Promise.all([fetch(new URL("../../dist/engine/planground_tools.wasm", import.meta.url)), init()]);
await addPart(tools);

export * from "../../dist/engine/planground.js";
