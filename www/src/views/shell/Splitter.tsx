import type { RefObject, TargetedKeyboardEvent, TargetedPointerEvent } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { useMessages, usePlayground } from "../hooks";
import { messages } from "../messages";

const [LEAST, MOST] = [20, 80];
const USUAL = { columns: 44, rows: 44 };
/** Lessons have more configuration than values. */
const IN_A_LESSON = { columns: 54, rows: 48 };

/** Real code has long lines, and a tree of files beside it. */
const IN_A_PROJECT = { columns: 56, rows: 46 };

/** The line between panes. Drag it, use the arrow keys, or double-click it to step through its places. */
export function Splitter({ grid, axis }: { grid: RefObject<HTMLElement | null>; axis: "columns" | "rows" }) {
  const t = useMessages(messages);
  const { study, store } = usePlayground();
  const isOpened = store.start.value.name !== undefined;
  const usual = (study.value ? IN_A_LESSON : isOpened ? IN_A_PROJECT : USUAL)[axis];
  const [percent = usual, setPercent] = useState<number>();
  const moveTo = (place: number) => setPercent(Math.min(MOST, Math.max(LEAST, place)));
  useLayoutEffect(
    () => grid.current?.closest<HTMLElement>(".frame")?.style.setProperty(`--${axis}`, `${percent}%`),
    [percent],
  );

  const drag = ({ currentTarget, pointerId, clientX, clientY }: TargetedPointerEvent<HTMLElement>) => {
    const box = grid.current?.getBoundingClientRect();
    if (!box || !currentTarget.hasPointerCapture(pointerId)) return;
    moveTo(100 * (axis === "columns" ? (clientX - box.left) / box.width : (clientY - box.top) / box.height));
  };
  const step = (event: TargetedKeyboardEvent<HTMLElement>) => {
    const change = { ArrowLeft: -4, ArrowUp: -4, ArrowRight: 4, ArrowDown: 4 }[event.key];
    if (change === undefined) return;
    event.preventDefault();
    moveTo(percent + change);
  };

  return (
    <div
      class={`splitter ${axis}`}
      role="separator"
      tabIndex={0}
      aria-label={t(`resize.${axis}`)}
      aria-orientation={axis === "columns" ? "vertical" : "horizontal"}
      aria-valuemin={LEAST}
      aria-valuemax={MOST}
      aria-valuenow={Math.round(percent)}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={drag}
      onKeyDown={step}
      onDblClick={() => moveTo([usual, 70].find((place) => place > percent) ?? 25)}
    />
  );
}
