// `import { Workspace } from "planground"` in a browser.

import init, { addPart } from "../../dist/engine/planground.js";

const [screen, tools] = await Promise.all([
  fetch(new URL("../../dist/engine/planground_screen.wasm", import.meta.url)),
  fetch(new URL("../../dist/engine/planground_tools.wasm", import.meta.url)),
  init(),
]);
await addPart(screen);
await addPart(tools);

export * from "../../dist/engine/planground.js";
