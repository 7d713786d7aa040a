import init, { Session, setCatalogue, Workspace, type Baseline, type Project } from "#engine";
import wasmUrl from "#engine/wasm?url";
import { CATALOGUE } from "./catalogue";
import { play, type Step } from "./play";
import type { Batch, Download, QueryName, Reply } from "./protocol";

const DOWNLOAD_MILLISECONDS = 30_000;

const sessions = new Map<number, Session>();

function reply(message: Reply | Download): void {
  self.postMessage(message);
}

/** The engine asks in the middle of a run, so this blocks. In a worker that holds up nothing else. */
function download(file: string): string | undefined {
  const url = new URL(file, CATALOGUE).href;
  reply({ url, isDone: false });
  try {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.timeout = DOWNLOAD_MILLISECONDS;
    request.send();
    // Some hosts answer a missing file with a page, and call that a success.
    if (request.status !== 200 || !request.responseText.startsWith("{")) throw new Error(`No schemas at ${url}`);
    reply({ url, isDone: true });
    return request.responseText;
  } catch {
    reply({ failure: "catalogue" });
    return undefined;
  }
}

function run({ session: id, closed, project, removed = [], baseline, queries }: Batch): void {
  for (const id of closed) {
    sessions.get(id)?.free();
    sessions.delete(id);
  }
  const session = sessions.get(id) ?? new Session();
  sessions.set(id, session);
  if (baseline !== undefined) session.setBaseline(baseline as Baseline | null);
  if (project) session.changeProject(project as Project, [...removed]);
  session.replan();
  reply({ value: undefined });
  const methods = session as unknown as Record<QueryName, (...args: readonly unknown[]) => unknown>;
  for (const { name, args } of queries) {
    reply({ value: name === "play" ? play(new Workspace(), args[0] as Step[]) : methods[name](...args) });
  }
}

self.onmessage = ({ data }: MessageEvent<Batch>) => {
  try {
    run(data);
  } catch (error) {
    // Users' mistakes are answers. After anything that throws, the instance can't be trusted.
    console.error(error);
    reply({ failure: "trap" });
  }
};

init({ module_or_path: new URL(wasmUrl, import.meta.url) }).then(
  () => {
    setCatalogue(download);
    reply({ value: undefined });
  },
  () => reply({ failure: "load" }),
);
