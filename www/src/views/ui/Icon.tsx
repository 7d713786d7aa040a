/** Strokes on a grid of 16. */
const PATHS = {
  add: "M8 3v10M3 8h10",
  book: "M8 4.2C6.8 3.2 4.8 3 2 3v9.3c2.8 0 4.8.2 6 1.2 1.2-1 3.2-1.2 6-1.2V3c-2.8 0-4.8.2-6 1.2v9.3",
  check: "m3 8.5 3.2 3.2L13 4.8",
  close: "m4.5 4.5 7 7m0-7-7 7",
  code: "M5.5 4.5 2 8l3.5 3.5m5-7L14 8l-3.5 3.5",
  copy: "M5.5 5.5h8v8h-8zm-3 5v-8h8",
  down: "M8 3v10M4 9l4 4 4-4",
  edit: "m2.5 13.5.7-3.2 7.8-7.8 2.5 2.5-7.8 7.8z",
  error: "M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5m-2 4.25 4 4m0-4-4 4",
  expand: "M9.5 2.5h4v4m0-4L9 7M6.5 13.5h-4v-4m0 4L7 9",
  folder: "M2 3.5h4.2l1.5 1.8H14v7.2H2z",
  format: "M2.5 3h11M6 6.3h7.5M6 9.7h7.5M2.5 13h11",
  info: "M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5M8 7.5V11m0-6v.1",
  left: "M13 8H3m4-4L3 8l4 4",
  link: "m6.5 9.5 3-3M7 4.5l1-1a3.2 3.2 0 0 1 4.5 4.5l-1 1M9 11.5l-1 1A3.2 3.2 0 0 1 3.5 8l1-1",
  more: "M3 7.5a.5.5 0 1 0 .01 0M8 7.5a.5.5 0 1 0 .01 0M13 7.5a.5.5 0 1 0 .01 0",
  options: "M2 4.5h7m3 0h2m-12 7h2m3 0h7M10.5 2.5v4m-5 3v4",
  outside: "M9.5 2.5h4v4m0-4-6 6M12 9.5v4H2.5V4h4",
  redo: "m10.5 3 3 3-3 3m3-3H6a3.5 3.5 0 0 0 0 7h2",
  reset: "M2.5 2.5v3.3h3.3M2.9 5.6A5.5 5.5 0 1 1 2.7 9.5",
  right: "M3 8h10M9 4l4 4-4 4",
  trash: "M2.5 4.5h11M6 4.5v-2h4v2m-6 0 .6 9h6.8l.6-9",
  undo: "m5.5 3-3 3 3 3m-3-3H10a3.5 3.5 0 0 1 0 7H8",
  up: "M8 13V3M4 7l4-4 4 4",
  warning: "M8 2 1.5 13.5h13zm0 4.5v3m0 2v.1",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
