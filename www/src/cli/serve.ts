import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { createScenario, isTerraformFile, joinPath, NO_OPTIONS, relativePath, UNREAD, type Scenario } from "../model";
import { importFolder, toWire } from "../share";
import { diskFolder, reportSkipped } from "./folder";
import { explain, Mistake } from "./mistake";
import { checkIncluded, firstFiles, placeOf, readProject } from "./project";
import { reportSecrets, REVEAL, shareFolder } from "./sharing";
import { SITE } from "./site";
import { contentType, listen, staticFiles } from "./static-server";

/** Drafts belong to an origin, so the same port each time finds them again. */
const USUAL_PORT = 8642;

export async function serve(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { port: { type: "string" }, include: { type: "string", multiple: true }, [REVEAL]: { type: "boolean" } },
  });
  const [folder, ...extra] = positionals;
  const port = Number(values.port ?? USUAL_PORT);
  if (extra.length > 0) throw new Mistake("`serve` takes one folder at most.");
  if (!Number.isInteger(port) || port < 0 || port > 65535) throw new Mistake("`--port` takes a number up to 65535.");
  const { include = [], [REVEAL]: reveal = false } = values;
  const read = folder === undefined ? undefined : () => readFolder(folder, include, reveal);
  if (read) {
    const { skipped, shared } = await read();
    reportSkipped(skipped);
    reportSecrets(shared, reveal);
  }

  // Any origin may load the site, so that a course page served elsewhere can embed it.
  const site = staticFiles(SITE, "/", { "access-control-allow-origin": "*" });
  const listener = read ? withFolder(async () => (await read()).scenario, site) : site;
  const { origin } = await listen(listener, port).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EADDRINUSE") throw error;
    if (values.port === undefined) return listen(listener);
    throw new Mistake(`Port ${port} is in use. Choose another, or leave \`--port\` out.`);
  });
  console.log(`planground is at ${origin}/ (Ctrl+C stops it)`);
  return 0;
}

/** The folder's Terraform files that git does not ignore, and whatever else a plan reads. */
async function readFolder(folder: string, included: readonly string[], reveal: boolean) {
  const place = placeOf(folder, included);
  checkIncluded(folder, included);
  const { files, skipped } = await importFolder(diskFolder(folder));
  const first = new Map(await firstFiles(place));
  for (const path of first.keys()) {
    if (relativePath(place.root, path).split("/")[0] !== "..") first.delete(path);
  }
  const choices = new Map<string, boolean>();
  for (const [name, content] of files) {
    const path = joinPath(place.root, name);
    first.set(path, content);
    if (isTerraformFile(path) && content !== UNREAD) choices.set(path, true);
  }
  const { scenario, shared } = await shareFolder(createScenario(await readProject(place, NO_OPTIONS, first)), {
    choices,
    reveal,
  });
  return {
    scenario: { ...scenario, name: basename(resolve(folder)), opened: new Set(scenario.files.keys()) },
    shared,
    skipped,
  };
}

/** Opens the page on the folder, which is read again at each load. */
function withFolder(read: () => Promise<Scenario>, site: RequestListener): RequestListener {
  const answer = async (path: string, response: ServerResponse) => {
    const project = JSON.stringify(toWire(await read()));
    const digest = createHash("sha256").update(project).digest("hex").slice(0, 16);
    const meta = `<meta name="planground-folder" content="folder.json?${digest}" />`;
    const page = () => readFileSync(join(SITE, "index.html"), "utf8").replace("</head>", `${meta}</head>`);
    const isProject = path === "/folder.json";
    response.writeHead(200, {
      "content-type": contentType(isProject ? path : "index.html"),
      "cache-control": "no-store",
    });
    response.end(isProject ? project : page());
  };
  return (request, response) => {
    const path = request.url?.split("?")[0] ?? "/";
    if (!["/", "/index.html", "/folder.json"].includes(path)) return site(request, response);
    const refuse = (status: number, text: string) =>
      response.writeHead(status, { "content-type": "text/plain" }).end(text);
    if (!isForThisMachine(request)) return void refuse(403, "Open this page at 127.0.0.1 or localhost.\n");
    answer(path, response).catch((error: unknown) => refuse(409, `${explain(error) ?? String(error)}\n`));
  };
}

/** A web page could otherwise read the folder, by pointing a name of its own at 127.0.0.1. */
function isForThisMachine(request: IncomingMessage): boolean {
  return /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host ?? "");
}
