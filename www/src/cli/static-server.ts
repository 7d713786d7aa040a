import { readFile } from "node:fs/promises";
import { createServer, type OutgoingHttpHeaders, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, resolve, sep } from "node:path";

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".wasm": "application/wasm",
};

export function contentType(path: string): string {
  return TYPES[extname(path)] ?? "text/plain; charset=utf-8";
}

/** Answers with the files of `folder`, found under the URL path `prefix`. */
export function staticFiles(folder: string, prefix = "/", headers: OutgoingHttpHeaders = {}): RequestListener {
  const root = resolve(folder);
  const read = async (url: string): Promise<{ path: string; body: Buffer }> => {
    const wanted = decodeURIComponent(new URL(url, "http://127.0.0.1").pathname);
    const path = join(root, wanted.slice(prefix.length), wanted.endsWith("/") ? "index.html" : "");
    if (!wanted.startsWith(prefix) || !path.startsWith(root + sep)) throw new Error("outside the site");
    return { path, body: await readFile(path) };
  };
  return (request, response) => {
    read(request.url ?? "/").then(
      ({ path, body }) =>
        response
          .writeHead(200, { "content-type": contentType(path), "cache-control": "no-cache", ...headers })
          .end(body),
      () => response.writeHead(404, { "content-type": "text/plain", ...headers }).end("Not found\n"),
    );
  };
}

export interface Listening {
  origin: string;
  close(): Promise<void>;
}

/** Listens on 127.0.0.1 alone. Port 0 takes any free one. */
export async function listen(listener: RequestListener, port = 0): Promise<Listening> {
  const server = createServer(listener);
  await new Promise<void>((done, fail) => server.once("error", fail).listen(port, "127.0.0.1", done));
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () =>
      new Promise((done) => {
        server.close(() => done());
        server.closeAllConnections();
      }),
  };
}
