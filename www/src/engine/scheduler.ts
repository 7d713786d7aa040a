import type { Failure } from "./protocol";
import { Thread } from "./thread";

/** A playground, as the scheduler sees it. */
export interface Client {
  hasWork(urgentOnly: boolean): boolean;
  /** Sends what is waiting, and says whether the thread failed. */
  work(thread: Thread, closed: readonly number[]): Promise<Failure | undefined>;
  fail(failure: Failure): void;
}

// All the playgrounds of a page share one thread, and take turns.
const clients = new Set<Client>();
const closed: number[] = [];
let thread: Thread | undefined;
let running = false;

export function join(client: Client): void {
  clients.add(client);
}

export function leave(client: Client): void {
  clients.delete(client);
}

export function closeSession(id: number): void {
  closed.push(id);
}

/** Starts the download of the engine before anything needs it. */
export function warmUp(): Thread {
  return (thread ??= new Thread());
}

export function wake(): void {
  if (running) return;
  running = true;
  void drain().finally(() => {
    running = false;
    if (next()) wake();
  });
}

/** Nothing if the engine did not load, which the waiting clients are told. */
async function startedThread(): Promise<Thread | undefined> {
  const current = warmUp();
  const { failure } = await current.started;
  if (!failure) return current;
  thread = undefined;
  for (const client of clients) if (client.hasWork(false)) client.fail(failure);
  return undefined;
}

function next(): Client | undefined {
  const all = [...clients];
  return all.find((client) => client.hasWork(true)) ?? all.find((client) => client.hasWork(false));
}

async function drain(): Promise<void> {
  while (next()) {
    const current = await startedThread();
    if (!current) continue;
    const client = next();
    if (!client) return;
    clients.delete(client);
    clients.add(client);
    if (await client.work(current, closed.splice(0))) thread = undefined;
  }
}
