import init, { Session, Workspace, type Baseline, type Project } from "#engine";
import wasmUrl from "#engine/wasm?url";
import { play, type Step } from "./play";
import type { Batch, QueryName, Reply } from "./protocol";

const sessions = new Map<number, Session>();

function reply(message: Reply): void {
  self.postMessage(message);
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
  () => reply({ value: undefined }),
  () => reply({ failure: "load" }),
);
