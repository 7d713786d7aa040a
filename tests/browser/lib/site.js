import { fileURLToPath } from "node:url";
import { listen, staticFiles } from "../../../www/src/cli/static-server.ts";

export const DIST = fileURLToPath(new URL("../../../dist", import.meta.url));
const SUB_PATH = "/some/sub-path/";

/** Serves the built site as a static host would, and notes the path of each request. */
export async function serveSite(folder = DIST) {
  const files = staticFiles(folder, SUB_PATH, { "access-control-allow-origin": "*" });
  const requests = [];
  const server = await listen((request, response) => {
    requests.push(request.url);
    files(request, response);
  });
  return { ...server, url: server.origin + SUB_PATH, requests };
}
