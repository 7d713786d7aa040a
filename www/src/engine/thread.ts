import type { Batch, Failure, Reply, ToolsReply, ToolsRequest } from "./protocol";
import workerUrl from "./worker.ts?worker&url";

/** How long one step may take before the worker is replaced. */
const WATCHDOG_MILLISECONDS = 6000;

export interface Replies {
  readonly values: unknown[];
  /** What happened to the step after the last of `values`. */
  readonly failure?: Failure;
}

/** One worker under a watchdog. It runs one batch at a time, and is of no use after a failure. */
export class Thread {
  readonly #worker: Worker | undefined;
  #onReply: (reply: Reply) => void = () => {};
  #onTools: ((reply: ToolsReply) => void) | undefined;
  hasTools = false;
  /** Resolves once the engine has loaded, or has failed to. */
  readonly started: Promise<Replies>;

  constructor() {
    this.started = this.#collect(1);
    try {
      this.#worker = startWorker();
      this.#worker.onmessage = ({ data }: MessageEvent<Reply | ToolsReply>) =>
        "hasTools" in data ? this.#onTools?.(data) : this.#onReply(data);
      this.#worker.onerror = () => this.#onReply({ failure: "load" });
    } catch {
      this.#onReply({ failure: "load" });
    }
  }

  run(batch: Batch): Promise<Replies> {
    this.#worker?.postMessage(batch);
    return this.#collect(1 + batch.queries.length, WATCHDOG_MILLISECONDS);
  }

  /** Does nothing while a download is under way. After a failure, it tries again. */
  downloadTools(done: (reply: ToolsReply) => void): void {
    if (this.#onTools) return;
    this.#onTools = (reply) => {
      this.#onTools = undefined;
      this.hasTools = reply.hasTools;
      done(reply);
    };
    this.#worker?.postMessage("tools" satisfies ToolsRequest);
  }

  #collect(count: number, patience?: number): Promise<Replies> {
    return new Promise((resolve) => {
      const values: unknown[] = [];
      const watch = () => patience && window.setTimeout(() => this.#onReply({ failure: "timeout" }), patience);
      let watchdog = watch();
      this.#onReply = (reply) => {
        clearTimeout(watchdog);
        if ("failure" in reply) {
          this.#worker?.terminate();
          this.#onReply = () => {};
          resolve({ values, failure: reply.failure });
        } else if (values.push(reply.value) === count) resolve({ values });
        else watchdog = watch();
      };
    });
  }
}

function startWorker(): Worker {
  const url = new URL(workerUrl, import.meta.url);
  if (url.origin === window.origin) return new Worker(url, { type: "module" });
  // A page can't start a worker from another origin, but a worker of its own may import one.
  const source = new Blob([`import ${JSON.stringify(url.href)};`], { type: "text/javascript" });
  return new Worker(URL.createObjectURL(source), { type: "module" });
}
