import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** Windows start and end on multiples of this, so that scrolling asks the engine only now and then. */
const STEP = 8;

/** The first row and the number of rows: the arguments of a windowed query. */
export type RowWindow = readonly [start: number, count: number];

export function useWindow(): [RowWindow, (next: RowWindow) => void] {
  const [rows, setRows] = useState<RowWindow>([0, 3 * STEP]);
  return [rows, (next) => setRows((last) => (last[0] === next[0] && last[1] === next[1] ? last : next))];
}

interface Properties {
  readonly label: string;
  /** In pixels; every row has the same. */
  readonly rowHeight: number;
  readonly total: number;
  /** The index of the first child. */
  readonly start: number;
  readonly onWindow: (rows: RowWindow) => void;
  /** Scrolls to this row each time it changes. */
  readonly scrollTo?: number;
  readonly class?: string;
  /** The rows of the window. */
  readonly children: ComponentChildren;
}

/** A scrolling list that holds only the rows near the screen. */
export function VirtualList({ label, rowHeight, total, start, onWindow, scrollTo, children, ...rest }: Properties) {
  const scroller = useRef<HTMLDivElement>(null);
  const measure = useRef(() => {});
  measure.current = () => {
    const { scrollTop = 0, clientHeight = 0 } = scroller.current ?? {};
    const first = Math.max(0, Math.floor(scrollTop / rowHeight / STEP - 0.5)) * STEP;
    const end = Math.ceil((scrollTop + clientHeight) / rowHeight / STEP + 0.5) * STEP;
    onWindow([first, end - first]);
  };

  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => measure.current());
    if (scroller.current) observer.observe(scroller.current);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    if (scrollTo !== undefined && scroller.current) scroller.current.scrollTop = scrollTo * rowHeight;
  }, [scrollTo, rowHeight]);

  // Rows that are buttons share one stop for the Tab key, or it would take thousands of presses to get past them.
  const keepOneStop = () => {
    const buttons = [...(scroller.current?.querySelectorAll<HTMLElement>(".virtual-rows > button") ?? [])];
    const stop = buttons.find((button) => button.matches(":focus")) ?? buttons[0];
    for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
  };
  useLayoutEffect(keepOneStop);

  return (
    <div
      ref={scroller}
      class={`virtual ${rest.class ?? ""}`}
      role="group"
      aria-label={label}
      tabIndex={0}
      onFocusIn={keepOneStop}
      onKeyDown={moveFocus}
      onScroll={() => measure.current()}
    >
      <div
        class="virtual-rows"
        style={{
          "--row": `${rowHeight}px`,
          height: `${total * rowHeight}px`,
          paddingTop: `${Math.min(start, total) * rowHeight}px`,
        }}
      >
        {children}
      </div>
    </div>
  );
}

function moveFocus(event: KeyboardEvent): void {
  const row = event.target;
  if (!(row instanceof HTMLButtonElement)) return;
  const next = { ArrowUp: row.previousElementSibling, ArrowDown: row.nextElementSibling }[event.key];
  if (!(next instanceof HTMLButtonElement)) return;
  event.preventDefault();
  next.focus();
}
