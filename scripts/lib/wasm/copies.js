// A short copy is smallest as `memory.copy`, and fastest as loads and stores. A call to a function of those is both.

import { Reader, number } from "./bytes.js";
import { CALL, END, I32, I32_CONST, LOCAL_GET } from "./code.js";

const MEMORY_COPY = Buffer.from([0xfc, 10, 0, 0]);
/** Beyond this many bytes, `memory.copy` is about as fast. */
const LONGEST = 96;
const WIDTHS = [
  { bytes: 8, load: 0x29, store: 0x37 },
  { bytes: 4, load: 0x28, store: 0x36 },
  { bytes: 2, load: 0x2f, store: 0x3b },
  { bytes: 1, load: 0x2d, store: 0x3a },
];
const [TO, FROM] = [0, 1].map((local) => ({ opcode: LOCAL_GET, local }));

/** Turns each `memory.copy` of a short, fixed length into a call, and adds the functions to `module`. */
export function shareCopies(module) {
  const type = module.types.find(
    ({ parameters, results }) => parameters.equals(Buffer.from([I32, I32])) && results.length === 0,
  );
  const copiers = new Map();
  for (const caller of module.functions) {
    const code = [];
    for (const piece of caller.code) {
      const length = !piece.opcode && MEMORY_COPY.equals(piece) ? constant(code.at(-1)) : undefined;
      if (length > 0 && length <= LONGEST) {
        if (!copiers.has(length)) copiers.set(length, { type, locals: [], code: copy(length) });
        code.splice(-1, 1, { opcode: CALL, callee: copiers.get(length) });
      } else code.push(piece);
    }
    caller.code = code;
  }
  module.functions.push(...copiers.values());
}

function constant(piece) {
  return piece[0] === I32_CONST ? new Reader(piece.subarray(1)).number() : undefined;
}

/** Every load comes before the first store, since the two places may overlap. */
function copy(length) {
  const [loads, stores] = [[], []];
  for (let offset = 0; offset < length;) {
    const { bytes, load, store } = WIDTHS.find(({ bytes }) => offset + bytes <= length);
    loads.push(TO, FROM, [load, 0, ...number(offset)]);
    stores.unshift([store, 0, ...number(offset)]);
    offset += bytes;
  }
  return [...loads, ...stores, [END]];
}
