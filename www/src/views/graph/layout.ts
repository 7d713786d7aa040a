import { graphlib, layout } from "@dagrejs/dagre";

export interface Size {
  readonly width: number;
  readonly height: number;
}

interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Layout extends Size {
  /** The middle of each box. */
  readonly places: ReadonlyMap<number, Point>;
  readonly arrows: readonly { readonly from: number; readonly to: number; readonly path: string }[];
}

export interface Box extends Size {
  readonly id: number;
  readonly needs: readonly number[];
}

/** Puts each box below those that it needs. */
export function layOut(boxes: readonly Box[]): Layout {
  const graph = new graphlib.Graph();
  graph.setGraph({ nodesep: 18, edgesep: 12, ranksep: 44, marginx: 4, marginy: 4 });
  for (const { id, width, height } of boxes) graph.setNode(String(id), { width, height });
  const edges = boxes.flatMap(({ id, needs }) => needs.map((from) => ({ from, to: id })));
  for (const { from, to } of edges) graph.setEdge(String(from), String(to), {});
  layout(graph);
  const { width, height } = graph.graph() as Size;
  return {
    width,
    height,
    places: new Map(boxes.map(({ id }) => [id, graph.node(String(id)) as Point])),
    arrows: edges.map(({ from, to }) => {
      const { points } = graph.edge(String(from), String(to)) as { points: Point[] };
      const [start, end] = [from, to].map((id) => graph.node(String(id)) as Point & Size);
      const [first, last] = [points[1], points.at(-2)];
      // From the bottom to the top: an arrow that leaves by the side may pass behind a neighbour.
      const isDown = start && end && first && last && start.y < end.y;
      const route = isDown ? [port(start, first, 1), ...points.slice(1, -1), port(end, last, -1)] : points;
      return { from, to, path: curve(route) };
    }),
  };
}

/** Where on its lower (1) or upper (-1) side a box meets an arrow that passes `next`. */
function port({ x, y, width, height }: Point & Size, next: Point, side: 1 | -1): Point {
  const reach = width / 2 - 16;
  return { x: x + Math.max(-reach, Math.min(reach, next.x - x)), y: y + (side * height) / 2 };
}

/** Through the ends, and rounded at the points between. */
function curve(points: readonly Point[]): string {
  const steps = points.map(({ x, y }, index) => {
    const next = points[index + 1];
    if (index === 0 || !next) return `${index === 0 ? "M" : "L"}${x} ${y}`;
    return `Q${x} ${y} ${(x + next.x) / 2} ${(y + next.y) / 2}`;
  });
  return steps.join("");
}
