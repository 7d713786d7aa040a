import type { RunResult, Session } from "#engine";
import type { Baseline, Frozen, Project } from "../model";
import type { Step } from "./play";

/** `play` runs commands apart from the session, for grading. */
export type Queries = Session & { play(steps: Step[]): RunResult[] };

/** Every method of the Rust `Session` is a query, with the types that wasm-bindgen declares for it. */
export type QueryName = Exclude<
  keyof Queries & string,
  "free" | "setBaseline" | "setProject" | "changeProject" | "replan"
>;
export type Arguments<Name extends QueryName> = Frozen<Parameters<Queries[Name]>>;
export type Answer<Name extends QueryName> = ReturnType<Queries[Name]>;

export interface Query {
  readonly name: QueryName;
  readonly args: readonly unknown[];
}

/** The worker replies once when it has planned, then once for each query. */
export interface Batch {
  readonly session: number;
  /** Sessions that are no longer needed. */
  readonly closed: readonly number[];
  /** The options, and the files that the session does not have yet. Absent if nothing has changed. */
  readonly project?: Project;
  readonly removed?: readonly string[];
  /** Absent if the session has it already; `null` means that nothing is applied. */
  readonly baseline?: Baseline | null;
  readonly queries: readonly Query[];
}

export type Failure = "load" | "catalogue" | "trap" | "timeout";

export type Reply = { readonly value: unknown } | { readonly failure: Failure };

/** The worker says when it starts and stops waiting for a file of the catalogue. */
export interface Download {
  readonly url: string;
  readonly isDone: boolean;
}
