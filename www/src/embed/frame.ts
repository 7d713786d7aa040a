// frame.html: one example, for hosts that allow an iframe but no script. Its query stands for the attributes.

import "./loader";

const ATTRIBUTES = [
  "src",
  "applied",
  "panes",
  "tabs",
  "tab",
  "readonly",
  "hide",
  "theme",
  "lang",
  "layout",
  "commands",
];
const EVENTS = ["plan", "solved"];

const query = new URLSearchParams(location.search);
const example = document.createElement("planground-example");
// A frame can't see the theme of the page around it.
example.setAttribute("theme", "auto");
for (const [name, value] of query) {
  if (ATTRIBUTES.includes(name)) example.setAttribute(name, value);
}
const follow = () => location.hash && example.setAttribute("src", location.hash);
follow();
addEventListener("hashchange", follow);
document.body.append(example);

// Any page may frame this one, and is told only what it could read in the frame's own address or on the screen.
for (const type of EVENTS) {
  example.addEventListener(type, (event) => {
    parent.postMessage({ ...(event as CustomEvent<object>).detail, planground: type }, "*");
  });
}

if (query.get("height") === "auto") {
  new ResizeObserver(() => {
    // `subject` is for learning platforms that resize frames by the LTI convention.
    const height = Math.ceil(document.body.getBoundingClientRect().height);
    if (height > 0) parent.postMessage({ planground: "height", subject: "lti.frameResize", height }, "*");
  }).observe(document.body);
}
