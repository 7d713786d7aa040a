// Publishes the docs as the site's guide/. A code block marked `hcl live` becomes an example that runs.

import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { posix } from "node:path";
import { Marked } from "marked";

const FOLDERS = { "docs/guide": "Guide", "docs/reference": "Reference", "docs/internals": "Internals" };
const SOURCE_URL = process.env.VITE_SOURCE_URL;

const escaped = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
/** As GitHub makes them, so that one link serves in both places. */
const anchor = (text) =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");

function readPages() {
  const page = (path, section, name = posix.basename(path, ".md")) => {
    const text = readFileSync(path, "utf8");
    return { path, section, text, file: `${name}.html`, title: /^# (.*)/.exec(text)[1].replaceAll("`", "") };
  };
  const docs = Object.entries(FOLDERS).flatMap(([folder, section]) =>
    readdirSync(folder).map((name) => page(`${folder}/${name}`, section)),
  );
  const index = docs.find(({ file }) => file === "index.html");
  // The menu follows the order in which the first page lists the others.
  const position = ({ path }) => index.text.indexOf(`${posix.relative("docs/guide", path)})`);
  return [
    ...docs.sort((a, b) => position(a) - position(b)),
    page("CHANGELOG.md", "Reference", "changelog"),
    page("CONTRIBUTING.md", "Internals", "source"),
  ];
}

function render(page, pages) {
  const destination = (href) => {
    if (/^(https?:|#)/.test(href)) return href;
    const [, path, fragment] = /^([^#]*)(.*)/.exec(href);
    const target = posix.join(posix.dirname(page.path), path);
    const other = pages.find((each) => each.path === target);
    return other ? other.file + fragment : SOURCE_URL && `${SOURCE_URL}/blob/main/${target}${fragment}`;
  };
  const renderer = {
    heading({ tokens, depth, text }) {
      return `<h${depth} id="${anchor(text)}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
    },
    link({ href, tokens }) {
      const [url, text] = [destination(href), this.parser.parseInline(tokens)];
      return url ? `<a href="${escaped(url)}">${text}</a>` : text;
    },
    code({ text, lang = "" }) {
      const [, attributes] = /^hcl live(.*)/.exec(lang) ?? [];
      const block = `<pre tabindex="0"><code>${escaped(text)}</code></pre>`;
      return attributes === undefined ? block : `<planground-example${attributes}>${block}</planground-example>`;
    },
  };
  return new Marked({ renderer }).parse(page.text).replaceAll("<table>", '<table tabindex="0">');
}

function menu(current, pages) {
  const item = (page) =>
    `<li><a href="${page.file}"${page === current ? ' aria-current="page"' : ""}>${escaped(page.title)}</a></li>`;
  const items = (section) => pages.filter((page) => page.section === section).map(item);
  return Object.values(FOLDERS)
    .map((section) => `<h2>${section}</h2><ul>${items(section).join("")}</ul>`)
    .join("\n");
}

export function writeGuide(folder) {
  const [pages, template] = [readPages(), readFileSync("www/guide/page.html", "utf8")];
  mkdirSync(folder, { recursive: true });
  copyFileSync("www/guide/guide.css", `${folder}/guide.css`);
  for (const page of pages) {
    const parts = { title: escaped(page.title), menu: menu(page, pages), content: render(page, pages) };
    writeFileSync(
      `${folder}/${page.file}`,
      template.replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]),
    );
  }
}
