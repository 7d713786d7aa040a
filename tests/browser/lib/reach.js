// Finds the controls that a pointer can't reach, and text that is cut off.

import assert from "node:assert/strict";

/** Runs in the page. Each control is scrolled to as a user could, and must then be whole and on top. */
function faultsIn(host) {
  const root = host.shadowRoot;
  const scope = root.querySelector("dialog[open]") ?? root;
  const ancestors = (element) =>
    element.parentElement ? [element.parentElement, ...ancestors(element.parentElement)] : [];
  const SLACK = 1.5;

  function faultOf(control) {
    control.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
    const box = control.getBoundingClientRect();
    for (const parent of ancestors(control)) {
      const { overflowX, overflowY } = getComputedStyle(parent);
      if ((overflowX === "hidden" && parent.scrollLeft > 0) || (overflowY === "hidden" && parent.scrollTop > 0)) {
        return "is out of reach";
      }
      const { left, right, top, bottom } = parent.getBoundingClientRect();
      const sticksOut = {
        x: Math.max(left - box.left, box.right - right),
        y: Math.max(top - box.top, box.bottom - bottom),
      };
      if ((overflowX !== "visible" && sticksOut.x > SLACK) || (overflowY !== "visible" && sticksOut.y > SLACK)) {
        return `is cut off by .${parent.className}`;
      }
      if (parent.matches("dialog")) break;
    }
    if (box.left < -SLACK || box.right > innerWidth + SLACK) return "is off the screen";
    // A link that wraps has a box for each line.
    const [{ x, y, width, height }] = control.getClientRects();
    const onTop = root.elementFromPoint(x + width / 2, y + height / 2);
    if (!control.contains(onTop)) return `is covered by .${onTop?.className}`;
    const spills =
      control.scrollWidth > control.clientWidth + SLACK && getComputedStyle(control).textOverflow !== "ellipsis";
    return control.matches(".button:not(select), [role=tab]") && spills ? "is too narrow for its words" : undefined;
  }

  const scrolled = [...root.querySelectorAll("*")].map((element) => [element, element.scrollLeft, element.scrollTop]);
  const controls = [...scope.querySelectorAll("button, a[href], input, select, textarea, summary")].filter(
    (control) => control.checkVisibility({ visibilityProperty: true }) && control.getBoundingClientRect().width > 1,
  );
  const faults = controls.flatMap((control) => {
    const fault = faultOf(control);
    return fault ? [`"${control.ariaLabel ?? control.textContent}" ${fault}`] : [];
  });
  for (const [element, left, top] of scrolled) element.scrollTo({ left, top, behavior: "instant" });
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  return controls.length > 0 ? faults : ["there are no controls"];
}

export function unreachable(page) {
  return page.locator("planground-example").evaluate(faultsIn);
}

export async function assertReachable(page, state = "") {
  assert.deepEqual(await unreachable(page), [], state);
}
