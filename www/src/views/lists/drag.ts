import type { ListItem } from "#engine";
import type { TargetedPointerEvent } from "preact";
import { useRef, useState } from "preact/hooks";

/** How far a pointer travels before a press is a drag, in pixels. */
const SLACK = 6;

type Pointer = TargetedPointerEvent<HTMLElement>;

/** Dragging one chip onto another, with a mouse or a finger. */
export function useDrag(root: ShadowRoot, onMove: (item: ListItem, to: number) => void) {
  const press = useRef<{ x: number; y: number; item: ListItem; to?: number } | undefined>(undefined);
  const wasDropped = useRef(false);
  const [drag, setDrag] = useState<{ from: number; to: number }>();

  const follow = ({ clientX, clientY, currentTarget }: Pointer) => {
    const start = press.current;
    if (!start || (start.to === undefined && Math.hypot(clientX - start.x, clientY - start.y) < SLACK)) return;
    const over = root.elementFromPoint(clientX, clientY)?.closest<HTMLElement>("[data-at]");
    const isSibling = over && over.parentElement === currentTarget.closest("ul");
    start.to = isSibling ? Number(over.dataset.at) : (start.to ?? start.item.at);
    setDrag({ from: start.item.at, to: start.to });
  };
  const cancel = () => {
    press.current = undefined;
    setDrag(undefined);
  };
  const drop = () => {
    const { item, to } = press.current ?? {};
    if (item && to !== undefined && to !== item.at) {
      wasDropped.current = true;
      onMove(item, to);
    }
    cancel();
  };

  return {
    handle: (item: ListItem) => ({
      onPointerDown: ({ button, clientX, clientY, currentTarget, pointerId }: Pointer) => {
        if (button !== 0) return;
        wasDropped.current = false;
        currentTarget.setPointerCapture(pointerId);
        press.current = { x: clientX, y: clientY, item };
      },
      onPointerMove: follow,
      onPointerUp: drop,
      onPointerCancel: cancel,
    }),
    /** The press that ends in a drop also ends in a click, which means nothing. A key's click has no `detail`. */
    ended: (click: MouseEvent) => wasDropped.current && click.detail > 0,
    stateOf(at: number): "lifted" | "before" | "after" | undefined {
      if (at === drag?.from) return "lifted";
      if (at === drag?.to) return drag.to < drag.from ? "before" : "after";
    },
  };
}
