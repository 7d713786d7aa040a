import type { GraphNode } from "#engine";
import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Empty, Notice, Prose, useMessages, usePlayground, useQuery, useStyles } from "..";
import css from "./graph.css?inline";
import { layOut } from "./layout";
import { messages } from "./messages";
import { NodeCard, sizeOf } from "./NodeCard";
import { prune, type Needs } from "./prune";

/** Of nodes and edges together. Beyond it a layout would stall the page, and nobody could read it. */
const MOST_DRAWN = 250;

export function GraphTab() {
  useStyles(css);
  const t = useMessages(messages);
  const playground = usePlayground();
  const [resourcesOnly, setResourcesOnly] = useState(false);
  const [isFitted, setFitted] = useState(false);
  const graph = useQuery("dependencyGraph", [], { background: true });
  if (!graph) return null;

  const { nodes, total, stale } = graph;
  // A cycle is shown whole, since it may run through no resource at all.
  const isWanted = ({ kind, location, cyclic }: GraphNode) =>
    (!resourcesOnly || kind === "resource" || cyclic) && !playground.isHidden(location?.path ?? "");
  const needs = prune(nodes, isWanted);
  const isDrawn = [...needs.values()].reduce((sum, { length }) => sum + length, needs.size) <= MOST_DRAWN;
  return (
    <>
      <div class="graph-bar">
        <label>
          <input type="checkbox" checked={resourcesOnly} onChange={() => setResourcesOnly(!resourcesOnly)} />
          {t("resourcesOnly")}
        </label>
        {isDrawn && (
          <label>
            <input type="checkbox" checked={isFitted} onChange={() => setFitted(!isFitted)} />
            {t("fit")}
          </label>
        )}
        <span class="muted">{t(isDrawn ? "legend" : "listed")}</span>
      </div>
      {((stale && total > 0) || nodes.some(({ cyclic }) => cyclic)) && (
        <div class="pane-note">
          <Notice kind={stale ? "warning" : "error"}>{t(stale ? "stale" : "cycle")}</Notice>
        </div>
      )}
      {needs.size === 0 ? (
        <Empty>
          <Prose text={t(total > nodes.length ? "tooMany" : "none")} />
        </Empty>
      ) : (
        <Picture {...{ nodes, needs, isDrawn, isFitted }} />
      )}
    </>
  );
}

interface PictureProperties {
  readonly nodes: readonly GraphNode[];
  readonly needs: Needs;
  readonly isDrawn: boolean;
  readonly isFitted: boolean;
}

function Picture({ nodes, needs, isDrawn, isFitted }: PictureProperties) {
  const t = useMessages(messages);
  const head = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const [pointed, setPointed] = useState<number>();
  const [room, setRoom] = useState(Infinity);
  const boxes = nodes.flatMap((node, id) => {
    const needed = needs.get(id);
    return needed ? [{ id, node, needs: needed, ...sizeOf(node, t) }] : [];
  });
  // Most edits change no box and no edge, and then cost no layout.
  const shape = JSON.stringify(boxes.map(({ id, needs, width, height }) => [id, needs, width, height]));
  const layout = useMemo(() => (isDrawn ? layOut(boxes) : undefined), [shape, isDrawn]);
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    element.scrollLeft = (element.scrollWidth - element.clientWidth) / 2;
    const observer = new ResizeObserver(([entry]) => entry && setRoom(entry.contentRect.width));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  const cycle = boxes.flatMap(({ node }) => (node.cyclic ? [node.name] : [])).join();
  useLayoutEffect(() => scrollToCycle(scroller.current), [cycle, shape, isFitted]);
  const frame = layout && {
    ...pixels(layout.width, layout.height),
    zoom: String(isFitted ? Math.min(1, room / layout.width) : 1),
  };

  // The keyboard and screen readers follow the picture, row by row.
  const placed = boxes.map((box) => ({ ...box, x: 0, y: 0, ...layout?.places.get(box.id) }));
  placed.sort((a, b) => a.y - b.y || a.x - b.x);
  const tone = (from: number, to: number) => {
    if (from === pointed || to === pointed) return "pointed";
    return nodes[from]?.cyclic && nodes[to]?.cyclic ? "cyclic" : "plain";
  };
  return (
    <div ref={scroller} class="scroll" role="group" aria-label={t("graph")} tabIndex={0}>
      <div class={layout ? "graph" : "graph-list"} style={frame}>
        {layout && (
          <svg width={layout.width} height={layout.height} aria-hidden="true">
            {["plain", "pointed", "cyclic"].map((name) => (
              <marker id={head + name} class={name} markerUnits="userSpaceOnUse" {...ARROWHEAD}>
                <path d="M0 0 8 4 0 8z" />
              </marker>
            ))}
            {layout.arrows.map(({ from, to, path }) => (
              <path class={tone(from, to)} d={path} marker-end={`url(#${head}${tone(from, to)})`} />
            ))}
          </svg>
        )}
        <ul>
          {placed.map(({ id, node, needs, x, y, width, height }) => (
            <li
              key={node.kind + node.name}
              class={`graph-node graph-${node.kind} ${node.cyclic ? "cyclic" : ""}`}
              style={layout && { ...pixels(width, height), left: `${x - width / 2}px`, top: `${y - height / 2}px` }}
              title={node.name}
              onPointerEnter={() => setPointed(id)}
              onPointerLeave={() => setPointed(undefined)}
              onFocusIn={() => setPointed(id)}
              onFocusOut={() => setPointed(undefined)}
            >
              <NodeCard node={node} needs={needs.flatMap((other) => nodes[other] ?? [])} />
            </li>
          ))}
        </ul>
      </div>
    </div>
  );
}

/** Centres the cycle, or shows its start if it is larger than the view. The page around stays where it is. */
function scrollToCycle(scroller: HTMLElement | null): void {
  const boxes = [...(scroller?.querySelectorAll(".graph-node.cyclic") ?? [])].map((box) => box.getBoundingClientRect());
  if (!scroller || boxes.length === 0) return;
  const view = scroller.getBoundingClientRect();
  const distance = (start: "left" | "top", end: "right" | "bottom") => {
    const [first, last] = [Math.min(...boxes.map((box) => box[start])), Math.max(...boxes.map((box) => box[end]))];
    return first - view[start] - Math.max(12, (view[end] - view[start] - (last - first)) / 2);
  };
  scroller.scrollBy(distance("left", "right"), distance("top", "bottom"));
}

const ARROWHEAD = { markerWidth: 8, markerHeight: 8, refX: 8, refY: 4, orient: "auto" };

const pixels = (width: number, height: number) => ({ width: `${width}px`, height: `${height}px` });
