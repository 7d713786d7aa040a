import { signal } from "@preact/signals";
import type { Batch, Download, Failure, Reply } from "./protocol";
import workerUrl from "./worker.ts?worker&url";

/** How long one step may take before the worker is replaced. */
const WATCHDOG_MILLISECONDS = 6000;
const BYTES_A_MILLISECOND = 1000;
/** These make a plan for each edit that they try, and the user has asked for them. */
const TRIALS: readonly string[] = ["audit", "conversion", "conversionOfAll"];
const TRIAL_MILLISECONDS = 120_000;

/** The addresses of the catalogue's files that this page has needed. */
export const downloaded = signal<readonly string[]>([]);

export interface Replies {
  readonly values: unknown[];
  /** What happened to the step after the last of `values`. */
  readonly failure?: Failure;
}

/** One worker under a watchdog. It runs one batch at a time, and is of no use after a failure. */
export class Thread {
  readonly #worker: Worker | undefined;
  #onReply: (reply: Reply | Download) => void = () => {};
  /** Resolves once the engine has loaded, or has failed to. */
  readonly started: Promise<Replies>;

  constructor() {
    this.started = this.#collect([undefined]);
    try {
      this.#worker = startWorker();
      this.#worker.onmessage = ({ data }: MessageEvent<Reply | Download>) => this.#onReply(data);
      this.#worker.onerror = () => this.#onReply({ failure: "load" });
    } catch {
      this.#onReply({ failure: "load" });
    }
  }

  /** `bytes` is how much text the session holds. Honest work on a large project or state takes longer. */
  run(batch: Batch, bytes: number): Promise<Replies> {
    this.#worker?.postMessage(batch);
    const limits = batch.queries.map(({ name }) =>
      TRIALS.includes(name) ? TRIAL_MILLISECONDS : WATCHDOG_MILLISECONDS,
    );
    return this.#collect([WATCHDOG_MILLISECONDS, ...limits].map((limit) => limit + bytes / BYTES_A_MILLISECOND));
  }

  /** Waits for one reply for each time limit. */
  #collect(limits: readonly (number | undefined)[]): Promise<Replies> {
    return new Promise((resolve) => {
      const values: unknown[] = [];
      const watch = (limit = limits[values.length]) =>
        limit && window.setTimeout(() => this.#onReply({ failure: "timeout" }), limit);
      let watchdog = watch();
      this.#onReply = (reply) => {
        clearTimeout(watchdog);
        if ("url" in reply) {
          if (!reply.isDone) return;
          downloaded.value = [...downloaded.peek(), reply.url];
          watchdog = watch();
        } else if ("failure" in reply) {
          this.#worker?.terminate();
          this.#onReply = () => {};
          resolve({ values, failure: reply.failure });
        } else if (values.push(reply.value) === limits.length) resolve({ values });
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
