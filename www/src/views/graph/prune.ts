import type { GraphNode } from "#engine";

/** A node's position in the engine's list, to the positions of what it needs. */
export type Needs = ReadonlyMap<number, readonly number[]>;

/** The nodes that `wanted` accepts. An edge to any other goes on to what that one needs. */
export function prune(nodes: readonly GraphNode[], wanted: (node: GraphNode) => boolean): Needs {
  const direct = withoutImplied(nodes);
  const read = new Set(nodes.flatMap(({ kind }, id) => (kind === "close" ? [] : (direct[id] ?? []))));
  const kept = nodes.map((node, id) => node.location && wanted(node) && (node.kind !== "close" || read.has(id)));
  const needs = new Map<number, number[]>();
  for (const id of nodes.keys()) {
    if (!kept[id]) continue;
    const reached = new Set(direct[id]);
    for (const other of reached) if (!kept[other]) direct[other]?.forEach((next) => reached.add(next));
    needs.set(
      id,
      [...reached].filter((other) => kept[other] && (other !== id || nodes[id]?.cyclic)),
    );
  }
  return needs;
}

/** All in a module waits for its call, and its end waits for all in it. One edge says so for each chain. */
function withoutImplied(nodes: readonly GraphNode[]): number[][] {
  return nodes.map(({ kind, module, needs }) => {
    if (kind === "close") {
      const implied = new Set(needs.flatMap((id) => nodes[id]?.needs ?? []));
      return needs.filter((id) => !implied.has(id) || nodes[id]?.cyclic);
    }
    const inside = needs.filter((id) => nodes[id]?.module === module);
    return needs.filter((id) => inside.length < 2 || !inside.includes(id) || nodes[id]?.kind !== "module");
  });
}
