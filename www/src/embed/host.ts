// Getting along with the page that embeds us.

/** Sites mark their theme in many ways, but all of them make their text light on a dark one. */
function themeAround(element: Element): "light" | "dark" {
  const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!pixel) return "light";
  pixel.fillStyle = getComputedStyle(element).color;
  pixel.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = pixel.getImageData(0, 0, 1, 1).data;
  return 0.3 * red + 0.59 * green + 0.11 * blue > 140 ? "dark" : "light";
}

/** Says the page's theme now, and whenever the reader changes it. Gives the function that stops this. */
export function followTheme(element: Element, changed: (theme: "light" | "dark") => void): () => void {
  let known: string | undefined;
  const check = () => {
    const theme = themeAround(element);
    if (theme !== known) changed((known = theme));
  };
  const stop = new AbortController();
  const observer = new MutationObserver(check);
  for (let above = outside(element); above; above = outside(above)) observer.observe(above, { attributes: true });
  // Some sites swap a style sheet, or fade from one theme to the other.
  observer.observe(document.head, { attributes: true, childList: true, subtree: true });
  const options = { signal: stop.signal, capture: true };
  document.addEventListener("load", check, options);
  document.addEventListener("transitionend", ({ propertyName }) => propertyName === "color" && check(), options);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", check, options);
  check();
  return () => {
    observer.disconnect();
    stop.abort();
  };
}

function outside(element: Element): Element | null {
  return element.parentNode instanceof ShadowRoot ? element.parentNode.host : element.parentElement;
}

/** From outside, typing here looks like a bare key press, which many sites take as a shortcut. */
export function keepKeysInside(root: ShadowRoot): void {
  const isField = (target: EventTarget | null) =>
    target instanceof HTMLElement && (target.isContentEditable || target.matches("input, textarea, select"));
  for (const type of ["keydown", "keypress", "keyup"]) {
    root.addEventListener(type, (event) => isField(event.target) && event.stopPropagation());
  }
}
