// Permalinks: `#v1.LENGTH.DATA`, where DATA is base64url of zlib of the scenario's JSON. See docs/reference/links.md.

import { type Scenario } from "../model";
import { fromBase64, toBase64 } from "./base64";
import { LINK_CONTENT_BYTES, LINK_FILES } from "./limits";
import { Refusal } from "./refusal";
import { fromWire, hasValidPaths, toWire } from "./wire";

const VERSION = 1;
/** Deflate expands about 1,000 times at most, so a piece of this size can't overshoot the limit by much. */
const INFLATE_PIECE_BYTES = 4096;

/** Whether a URL's fragment, `#` included, is meant as a permalink, of any version and in any condition. */
export function isPermalink(fragment: string): boolean {
  return /^#v(\d+(\.|$)|$)/.test(fragment);
}

/** The address of the site at `base`, opened on the scenario. */
export async function permalink(scenario: Scenario, base: string | URL): Promise<string> {
  return new URL(await encodeFragment(scenario), base).href;
}

export async function encodeFragment(scenario: Scenario): Promise<string> {
  const content = new Blob([JSON.stringify(toWire(scenario))]);
  if (content.size > LINK_CONTENT_BYTES || hasTooManyItems(scenario)) throw tooLarge();
  const packed = await new Response(content.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const data = toBase64Url(new Uint8Array(packed));
  // Chat tools take a final dash or underscore for punctuation. What follows the stated length is ignored.
  return `#v${VERSION}.${data.length}.${data}${/[-_]$/.test(data) ? "A" : ""}`;
}

/** Throws nothing but a `Refusal`. */
export async function decodeFragment(fragment: string): Promise<Scenario> {
  try {
    const scenario = fromWire(JSON.parse(await inflate(fromBase64Url(dataOf(fragment)))));
    if (hasTooManyItems(scenario)) throw tooLarge();
    if (!hasValidPaths(scenario)) throw new Refusal("linkCorrupt");
    return scenario;
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal("linkCorrupt");
  }
}

function dataOf(fragment: string): string {
  // Mail wraps long lines, and Markdown editors escape underscores.
  const text = fragment.replace(/[\s\\]|%(20|0A|0D|5C)/gi, "");
  const version = Number(/^#v(\d+)/.exec(text)?.[1]);
  if (version > VERSION) throw new Refusal("linkNewer");
  if (/^#v(1(\.\d*)?)?$/.test(text)) throw new Refusal("linkTruncated");
  const [head, stated] = /^#v1\.(\d+)\./.exec(text) ?? [];
  if (head === undefined) throw new Refusal("linkCorrupt");
  const data = text.slice(head.length, head.length + Number(stated));
  if (data.length < Number(stated)) throw new Refusal("linkTruncated");
  return data;
}

async function inflate(packed: Uint8Array<ArrayBuffer>): Promise<string> {
  let offset = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull(controller) {
      if (offset >= packed.length) return controller.close();
      controller.enqueue(packed.subarray(offset, (offset += INFLATE_PIECE_BYTES)));
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate")).getReader();
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let text = "";
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > LINK_CONTENT_BYTES) {
      await reader.cancel();
      throw tooLarge();
    }
    text += decoder.decode(next.value, { stream: true });
  }
  return text + decoder.decode();
}

/** Each item becomes a tab or a row of the page, so a small link must not hold a million. */
function hasTooManyItems(scenario: Scenario): boolean {
  const projects = scenario.applied ? [scenario, scenario.applied] : [scenario];
  const counts = projects.flatMap(({ files, options }) => [files.size, options.env.length, options.args.length]);
  return Math.max(scenario.open.length, ...counts) > LINK_FILES;
}

function tooLarge(): Refusal {
  return new Refusal("linkTooLarge", { megabytes: LINK_CONTENT_BYTES >> 20, files: LINK_FILES });
}

function toBase64Url(bytes: Uint8Array): string {
  return toBase64(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function fromBase64Url(data: string): Uint8Array<ArrayBuffer> {
  return fromBase64(data.replaceAll("-", "+").replaceAll("_", "/"));
}
