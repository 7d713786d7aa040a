import { graphlib, layout } from "@dagrejs/dagre";

const MARGIN = 4;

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
  graph.setGraph({ nodesep: 18, edgesep: 12, ranksep: 44, marginx: MARGIN, marginy: MARGIN });
  for (const { id, width, height } of boxes) graph.setNode(String(id), { width, height });
  const edges = boxes.flatMap(({ id, needs }) => needs.map((from) => ({ from, to: id })));
  for (const { from, to } of edges) if (from !== to) graph.setEdge(String(from), String(to), {});
  layout(graph);
  const boxAt = (id: number) => graph.node(String(id)) as Point & Size;
  const routes = edges.map(({ from, to }) => {
    const points =
      from === to ? loop(boxAt(from)) : (graph.edge(String(from), String(to)) as { points: Point[] }).points;
    const [start, end, first, last] = [boxAt(from), boxAt(to), points[1], points.at(-2)];
    // From the bottom to the top: an arrow that leaves by the side may pass behind a neighbour.
    const isDown = first && last && start.y < end.y;
    return { from, to, points: isDown ? [port(start, first, 1), ...points.slice(1, -1), port(end, last, -1)] : points };
  });
  // Dagre's size takes in only the boxes, and an arrow that closes a cycle may run beside them all.
  const { width, height } = graph.graph() as Size;
  const across = routes.flatMap(({ points }) => points.map(({ x }) => x));
  const shift = Math.max(0, ...across.map((x) => MARGIN - x));
  const shifted = ({ x, y }: Point) => ({ x: x + shift, y });
  return {
    width: Math.max(width, ...across.map((x) => x + MARGIN)) + shift,
    height,
    places: new Map(boxes.map(({ id }) => [id, shifted(boxAt(id))])),
    arrows: routes.map(({ from, to, points }) => ({ from, to, path: curve(points.map(shifted)) })),
  };
}

/** Out of a box's right side, and back in. */
function loop({ x, y, width }: Point & Size): Point[] {
  const [side, out] = [x + width / 2, x + width / 2 + 17];
  return [
    { x: side, y: y - 8 },
    { x: out, y: y - 8 },
    { x: out, y: y + 8 },
    { x: side, y: y + 8 },
  ];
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
