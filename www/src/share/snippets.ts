// The HTML that embeds a scenario in another page. All text in it is escaped.

import { textOf, freshlyApplied, createScenario, type Scenario } from "../model";
import { blockText } from "./blocks";
import { orderedFiles } from "./markdown";
import { toWire } from "./wire";

export interface Embedding {
  readonly scenario: Scenario;
  /** The scenario's permalink fragment. */
  readonly fragment: string;
  /** The address of the site's folder. */
  readonly site: string;
  /** The element's attributes; an empty value is written bare. */
  readonly attributes: Readonly<Record<string, string>>;
}

const FRAME_HEIGHT = 880;

/** The files are always there to be read. The link is added only when they alone don't say everything. */
export function scriptSnippet({ scenario, fragment, site, attributes }: Embedding): string {
  const source = fitsInBlocks(scenario) ? (scenario.applied ? { applied: "" } : {}) : { src: site + fragment };
  const blocks = orderedFiles(scenario.files).map(
    ([path, text]) => `<pre${attributesText({ "data-file": path })}>\n${escapeText(text.replace(/\n?$/, "\n"))}</pre>`,
  );
  // The blank line lets Markdown see each <pre> as a block of its own, in which blank lines are safe.
  return `<script${attributesText({ type: "module", src: `${site}embed.js` })}></script>
<planground-example${attributesText({ ...source, ...attributes })}>

${blocks.join("\n")}
</planground-example>
`;
}

export function frameSnippet({ fragment, site, attributes }: Embedding, title: string, autoHeight: boolean): string {
  const query = new URLSearchParams({ ...attributes, ...(autoHeight && { height: "auto" }) }).toString();
  const src = `${site}frame.html${query && `?${query}`}${fragment}`;
  const frame = attributesText({ src, title, width: "100%", height: String(FRAME_HEIGHT), loading: "lazy" });
  const resizer = `<script${attributesText({ type: "module", src: `${site}embed.js` })}></script>\n`;
  return `<iframe${frame} frameborder="0"></iframe>\n${autoHeight ? resizer : ""}`;
}

function fitsInBlocks(scenario: Scenario): boolean {
  const files = new Map([...scenario.files].map(([path, text]) => [path, blockText(textOf(text))]));
  const plain = createScenario({ files });
  const fromBlocks = scenario.applied ? freshlyApplied(plain) : plain;
  const same = JSON.stringify(toWire(fromBlocks)) === JSON.stringify(toWire(scenario));
  return same && files.size > 0 && [...files.values()].every((text) => !text.includes("\0"));
}

function attributesText(attributes: Readonly<Record<string, string | undefined>>): string {
  const quoted = (value: string) => `="${escapeText(value).replaceAll('"', "&quot;")}"`;
  return Object.entries(attributes)
    .map(([name, value]) => ` ${name}${value ? quoted(value) : ""}`)
    .join("");
}

/** Site generators give `{{` and `{%` a meaning of their own. */
function escapeText(text: string): string {
  return text
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;")
    .replace(/\{(?=[{%#])/g, "&#123;");
}
