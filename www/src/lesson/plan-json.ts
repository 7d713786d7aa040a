// Questions to a plan, as `terraform show -json` gives it.

import { isRecord, type Selection } from "./manifest";

interface Change {
  readonly actions: readonly string[];
  readonly before: unknown;
  readonly after?: unknown;
  readonly after_unknown?: unknown;
  readonly after_sensitive?: unknown;
}

export interface PlanJson {
  readonly variables?: unknown;
  readonly resource_changes?: readonly { address: string; mode: string; change: Change }[];
  readonly output_changes?: Readonly<Record<string, Change>>;
}

const UNKNOWN = "(known after apply)";

/** A replacement both destroys and creates. */
const DOES: Record<NonNullable<Selection["action"]>, (actions: readonly string[]) => boolean> = {
  exist: (actions) => actions.some((action) => action !== "delete" && action !== "forget"),
  create: (actions) => actions.includes("create"),
  update: (actions) => actions.includes("update"),
  destroy: (actions) => actions.includes("delete"),
  keep: (actions) => actions.includes("no-op"),
};

function child(value: unknown, key: string): unknown {
  const has = typeof value === "object" && value !== null && Object.hasOwn(value, key);
  return has ? (value as Record<string, unknown>)[key] : undefined;
}

function withUnknowns(value: unknown, unknown: unknown): unknown {
  if (unknown === true) return UNKNOWN;
  if (Array.isArray(value)) return value.map((item, index) => withUnknowns(item, child(unknown, String(index))));
  if (!isRecord(value) || !isRecord(unknown)) return value ?? null;
  const names = Object.keys({ ...unknown, ...value });
  return Object.fromEntries(names.map((name) => [name, withUnknowns(child(value, name), child(unknown, name))]));
}

export function plannedValue({ after, after_unknown }: Change): unknown {
  return withUnknowns(after, after_unknown);
}

function follow(value: unknown, [key, ...rest]: string[]): unknown[] {
  if (key === undefined || value === UNKNOWN) return [value ?? null];
  const inner = key === "*" ? Object.values(typeof value === "object" ? (value ?? []) : []) : [child(value, key)];
  return inner.flatMap((item) => follow(item, rest));
}

/** The addresses of the chosen instances, or one of their values. */
export function select(plan: PlanJson, { at, action = "exist", value }: Partial<Selection>): unknown[] {
  const isAt = (address: string) => !at || address === at || ["[", "."].some((next) => address.startsWith(at + next));
  return (plan.resource_changes ?? [])
    .filter(({ address, mode, change }) => mode === "managed" && isAt(address) && DOES[action](change.actions))
    .flatMap(({ address, change }) =>
      value ? follow(action === "destroy" ? change.before : plannedValue(change), value.split(".")) : [address],
    );
}

/** Nothing for an output that is not declared, or no longer. */
export function output(plan: PlanJson, name: string): Change | undefined {
  const change = child(plan.output_changes, name) as Change | undefined;
  return change?.actions.includes("delete") ? undefined : change;
}

/** All that applying the plan would write to the state, as far as it is known. */
export function storedText({ resource_changes = [], output_changes = {} }: PlanJson): string {
  const changes = [...resource_changes.map(({ change }) => change), ...Object.values(output_changes)];
  return JSON.stringify(changes.map(({ after }) => after));
}

/** JSON that is the same for equal values. */
export function canonical(value: unknown): string {
  const byName = (record: object) => Object.entries(record).sort(([a], [b]) => (a < b ? -1 : 1));
  return JSON.stringify(value, (_, inner: unknown) => (isRecord(inner) ? Object.fromEntries(byName(inner)) : inner));
}
