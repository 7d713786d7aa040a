// Numbers locals by the same rule in every function, so that like code becomes the same bytes.

import { I32, I32_CONST, LOCAL_TEE, opcodeOf } from "./code.js";
import { lifetimes } from "./lifetimes.js";

const [GLOBAL_GET, I32_ADD, I32_SUB] = [0x23, 0x6a, 0x6b];
/** The pointer to the stack frame. Few functions have more parameters than this. */
const FRAME_LOCAL = 8;

/** The busiest values go first: integers after the frame's pointer, and other types before it while there is room. */
export function renumberLocals(callee) {
  const { type, locals, code } = callee;
  if (locals.length === 0) return;
  const first = type.parameters.length;
  const oldTypes = [...type.parameters, ...locals];
  const types = [...type.parameters];
  const held = code.map(() => new Set());
  const initial = new Set();
  const place = ({ local, uses, span, isInitial }, number) => {
    types[number] = oldTypes[local];
    for (const at of uses) code[at] = { ...code[at], local: number };
    for (const at of span) held[at].add(number);
    if (isInitial) initial.add(number);
  };
  const fits = ({ local, span, isInitial }, number) =>
    (types[number] ?? oldTypes[local]) === oldTypes[local] &&
    !(isInitial && initial.has(number)) &&
    !span.some((at) => held[at].has(number));

  const frame = Math.max(first, FRAME_LOCAL);
  const frameAt = frameOpening(code);
  const spare = Array.from({ length: frame - first }, (_, at) => frame - 1 - at);
  const density = ({ uses, span }) => uses.length / (span.length || 1);
  for (const value of lifetimes(code).sort((a, b) => density(b) - density(a))) {
    if (value.isInitial && value.local < first) place(value, value.local);
    else if (value.uses.includes(frameAt)) place(value, frame);
    else {
      let number = oldTypes[value.local] === I32 ? undefined : spare.find((number) => fits(value, number));
      for (let next = frame + 1; number === undefined; next++) if (fits(value, next)) number = next;
      place(value, number);
    }
  }
  callee.locals = Array.from(types, (type) => type ?? I32).slice(first);
}

/** A frame opens with `global.get`, `i32.const`, a subtraction or an addition, and the `local.tee` that this finds. */
function frameOpening(code) {
  const opening = [[LOCAL_TEE], [I32_SUB, I32_ADD], [I32_CONST], [GLOBAL_GET]];
  const opcodes = code.map(opcodeOf);
  return opcodes.findIndex((_, at) => opening.every((allowed, back) => allowed.includes(opcodes[at - back])));
}
