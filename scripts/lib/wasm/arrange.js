// Renumbers locals and reorders functions so that gzip finds more repetition. What the code does is unchanged.

import { join } from "./bytes.js";
import { I32_CONST, writeCode } from "./code.js";

const [I32, LOCAL_TEE, GLOBAL_GET, I32_ADD, I32_SUB] = [0x7f, 0x22, 0x23, 0x6a, 0x6b];
/** Few functions have more parameters than this. */
const FRAME_LOCAL = 8;
/** How far back gzip finds a match cheaply, and how long a match must be to count. */
const WINDOW = 20_000;
const MATCH = 6;
/** A snippet that more functions hold than this says nothing about which belong together. */
const COMMON = 100;

export function arranged(functions) {
  functions.forEach(alignLocals);
  return likeTogether(functions);
}

/** Gives the pointer to the stack frame the same number in every function, and starts the other locals after it. */
function alignLocals(callee) {
  const { type, locals, code } = callee;
  if (locals.length === 0) return;
  const first = type.parameters.length;
  const frame = frameLocal(code);
  const others = locals.map((_, at) => first + at).filter((local) => local !== frame);
  const newFrame = Math.max(first, FRAME_LOCAL);
  const renumbered = new Map(others.map((local, at) => [local, newFrame + 1 + at]));
  if (frame >= first) renumbered.set(frame, newFrame);
  callee.locals = [...Array(newFrame + 1 - first).fill(I32), ...others.map((local) => locals[local - first])];
  callee.code = code.map((piece) =>
    renumbered.has(piece.local) ? { ...piece, local: renumbered.get(piece.local) } : piece,
  );
}

/** A frame opens with `global.get`, `i32.const`, a subtraction or an addition, and `local.tee`. */
function frameLocal(code) {
  const opening = [[GLOBAL_GET], [I32_CONST], [I32_SUB, I32_ADD], [LOCAL_TEE]];
  const opcodes = code.map((piece) => piece.opcode ?? piece[0]);
  const start = opcodes.findIndex((_, at) => opening.every((allowed, step) => allowed.includes(opcodes[at + step])));
  return start < 0 ? undefined : code[start + 3].local;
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
