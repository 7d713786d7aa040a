// A scenario as JSON, version 1: what links and drafts hold. See docs/reference/links.md.
// Old links must open for ever, so fields are only ever added, each with a default.

import { createScenario, type Baseline, type Files, type Project, type RunOptions, type Scenario } from "../model";

/** Leaves out what is empty or the default. */
export function toWire(scenario: Scenario): unknown {
  const { applied, tab, open } = scenario;
  const snapshot = applied?.snapshot;
  return {
    ...projectToWire(scenario),
    applied: applied ? projectToWire(applied, scenario.files) : undefined,
    state: snapshot?.state,
    written: unlessEmpty([...(snapshot?.written ?? [])]),
    tab: tab === "plan" ? undefined : tab,
    open: unlessEmpty(open),
  };
}

function projectToWire({ files, options }: Project, edited?: Files): object {
  return {
    files: [...files].map(([path, text]) => (edited?.get(path) === text ? [path] : [path, text])),
    env: unlessEmpty(options.env.map(({ name, value }) => [name, value])),
    args: unlessEmpty(options.args.map(({ flag, value }) => [flag, value])),
  };
}

function unlessEmpty<T>(items: readonly T[]): readonly T[] | undefined {
  return items.length > 0 ? items : undefined;
}

/** Throws a TypeError on any other shape. Ignores fields that it doesn't know. */
export function fromWire(data: unknown): Scenario {
  const wire = record(data);
  const project = projectFromWire(wire);
  return createScenario({
    ...project,
    applied: wire.applied === undefined ? null : baselineFromWire(wire, project.files),
    tab: string(wire.tab ?? "plan"),
    open: list(wire.open ?? []).map(string),
  });
}

function baselineFromWire(wire: Record<string, unknown>, edited: Files): Baseline {
  const project = projectFromWire(record(wire.applied), edited);
  if (wire.state === undefined) return project;
  return { ...project, snapshot: { state: string(wire.state), written: filesFromWire(wire.written ?? []) } };
}

function projectFromWire(wire: Record<string, unknown>, edited?: Files): Project {
  const pairs = (data: unknown) => list(data ?? []).map(list);
  const options: RunOptions = {
    env: pairs(wire.env).map(([name, value]) => ({ name: string(name), value: string(value) })),
    args: pairs(wire.args).map(([flag, value]) => {
      if (flag !== "var" && flag !== "var-file") throw new TypeError("unknown option");
      return { flag, value: string(value) };
    }),
  };
  return { files: filesFromWire(wire.files, edited), options };
}

function filesFromWire(data: unknown, edited?: Files): Files {
  const entries = list(data).map(list);
  const files = new Map(entries.map(([path, text]) => [string(path), string(text ?? edited?.get(string(path)))]));
  if (files.size < entries.length) throw new TypeError("a path is repeated");
  return files;
}

export function record(data: unknown): Record<string, unknown> {
  if (typeof data !== "object" || data === null || Array.isArray(data)) throw new TypeError("expected an object");
  return data as Record<string, unknown>;
}

function list(data: unknown): unknown[] {
  if (!Array.isArray(data)) throw new TypeError("expected a list");
  return data;
}

export function string(data: unknown): string {
  if (typeof data !== "string") throw new TypeError("expected a string");
  return data;
}
