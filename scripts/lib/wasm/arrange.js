// Renumbers locals and reorders functions so that gzip finds more repetition. What the code does is unchanged.

import { join } from "./bytes.js";
import { I32_CONST, writeCode } from "./code.js";

const [I32, GLOBAL_GET, LOCAL_TEE] = [0x7f, 0x23, 0x22];
/** Few functions have more parameters than this. */
const FRAME_LOCAL = 8;
/** How far back gzip finds a match cheaply, and how long a match must be to count. */
const WINDOW = 20_000;
const MATCH = 6;
/** What more functions share than this says nothing about which belong together. */
const COMMON = 100;

export function arranged(functions) {
  functions.forEach(alignLocals);
  return likeTogether(functions);
}

/** Gives the pointer to the stack frame the same number in every function, and starts the other locals after it. */
function alignLocals(callee) {
  const first = callee.type.parameters.length;
  if (callee.locals.length === 0) return;
  const frame = frameLocal(callee.code);
  const padding = Array(Math.max(0, FRAME_LOCAL - first) + 1).fill(I32);
  const renumber = (local) =>
    local < first
      ? local
      : local === frame
        ? first + padding.length - 1
        : local + padding.length - (frame >= first && local > frame);
  callee.locals = [...padding, ...callee.locals.filter((_, at) => first + at !== frame)];
  callee.code = callee.code.map((piece) =>
    piece.local === undefined ? piece : { ...piece, local: renumber(piece.local) },
  );
}

/** A frame opens with `global.get`, `i32.const`, a subtraction and `local.tee`. */
function frameLocal(code) {
  const opens = (piece, at) =>
    piece[0] === GLOBAL_GET && code[at + 1][0] === I32_CONST && code[at + 3]?.opcode === LOCAL_TEE;
  const at = code.findIndex(opens);
  return at < 0 ? undefined : code[at + 3].local;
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
