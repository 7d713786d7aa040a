// Renumbers locals and reorders functions so that gzip finds more repetition. What the code does is unchanged.

import { join } from "./bytes.js";
import { writeCode } from "./code.js";
import { renumberLocals } from "./locals.js";

/** The functions that are called most get these. */
const ONE_BYTE_INDEXES = 128;
/** How far back gzip finds a match cheaply, and how long a match must be to count. */
const WINDOW = 20_000;
const MATCH = 6;
/** A snippet that more functions hold than this says nothing about which belong together. */
const COMMON = 100;

/** `imports` is the number of functions whose indexes come first. */
export function arranged(functions, imports) {
  functions.forEach(renumberLocals);
  const short = mostCalled(functions, ONE_BYTE_INDEXES - imports);
  return [...likeTogether(short), ...likeTogether(functions.filter((callee) => !short.includes(callee)))];
}

function mostCalled(functions, count) {
  const calls = new Map(functions.map((callee) => [callee, 0]));
  for (const { callee } of functions.flatMap(({ code }) => code)) {
    if (calls.has(callee)) calls.set(callee, calls.get(callee) + 1);
  }
  return functions.toSorted((a, b) => calls.get(b) - calls.get(a)).slice(0, Math.max(count, 0));
}

/** Each next function is the one that shares most with those just before. */
function likeTogether(functions) {
  const indexes = new Map(functions.map((callee, index) => [callee, index]));
  const texts = functions.map(({ code }) =>
    join(writeCode(code, (callee) => indexes.get(callee) ?? 0)).toString("latin1"),
  );
  const holders = new Map();
  const snippets = texts.map((text, index) => {
    const own = new Set(Array.from({ length: text.length - MATCH + 1 }, (_, at) => text.slice(at, at + MATCH)));
    return [...own].map((snippet) => {
      if (!holders.has(snippet)) holders.set(snippet, { functions: [], inWindow: 0 });
      holders.get(snippet).functions.push(index);
      return holders.get(snippet);
    });
  });
  // Between ranking by the amount shared, which favours long functions, and by its proportion.
  const weights = snippets.map((own) => (own.length + 20) ** -0.8);
  const shared = new Int32Array(functions.length);
  const count = (index, change) => {
    for (const snippet of snippets[index].filter(({ functions }) => functions.length < COMMON)) {
      const wasIn = snippet.inWindow > 0;
      snippet.inWindow += change;
      if (wasIn !== snippet.inWindow > 0) for (const holder of snippet.functions) shared[holder] += change;
    }
  };
  const order = [];
  const left = new Set(functions.keys());
  for (let oldest = 0, length = 0; left.size > 0;) {
    let [best] = left;
    for (const index of left) if (shared[index] * weights[index] > shared[best] * weights[best]) best = index;
    left.delete(best);
    order.push(best);
    count(best, 1);
    for (length += texts[best].length; length > WINDOW && order[oldest] !== best; oldest++) {
      length -= texts[order[oldest]].length;
      count(order[oldest], -1);
    }
  }
  return order.map((index) => functions[index]);
}
