// Where in a function each value of a local is alive.

import { Reader } from "./bytes.js";
import { BR_TABLE, END, LOCAL_GET, opcodeOf } from "./code.js";

const [UNREACHABLE, BLOCK, LOOP, IF, ELSE, BR, BR_IF, RETURN] = [0x00, 0x02, 0x03, 0x04, 0x05, 0x0c, 0x0d, 0x0f];

/**
 * Each lifetime joins the writes and reads of one `local` that reach each other, and could have a local of its own.
 * - `uses`: the places in `code` that name it.
 * - `span`: the places after which it holds its local.
 * - `isInitial`: whether it reads what the local starts with, which is an argument or zero.
 */
export function lifetimes(code) {
  const after = successors(code);
  const before = code.map(() => []);
  after.forEach((places, at) => places.forEach((next) => before[next].push(at)));
  const usesOf = new Map();
  code.forEach(({ local }, at) => local !== undefined && (usesOf.get(local)?.push(at) ?? usesOf.set(local, [at])));

  return [...usesOf].flatMap(([local, uses]) => {
    const writes = (at) => code[at].local === local && code[at].opcode !== LOCAL_GET;
    const reads = uses.filter((at) => !writes(at));
    const needed = reach(reads, (at) => before[at].filter((earlier) => !writes(earlier)));
    const onward = (at) => after[at].filter((next) => needed.has(next));
    const left = new Set(uses);
    const found = [];
    for (const use of left) {
      const places = [...reach([use], (at) => [...onward(at), ...(needed.has(at) ? before[at] : [])])];
      found.push({
        local,
        uses: places.filter((at) => left.delete(at)),
        span: places.filter((at) => writes(at) || onward(at).length > 0),
        isInitial: needed.has(0) && places.includes(0),
      });
    }
    return found;
  });
}

function reach(starts, next) {
  const reached = new Set(starts);
  for (const at of reached) for (const other of next(at)) reached.add(other);
  return reached;
}

/** For each instruction, those that may run next. */
function successors(code) {
  const after = code.map((piece, at) => {
    const stops = at === code.length - 1 || [UNREACHABLE, ELSE, BR, BR_TABLE, RETURN].includes(opcodeOf(piece));
    return stops ? [] : [at + 1];
  });
  const open = [{ jumps: [] }];
  code.forEach((piece, at) => {
    const opcode = opcodeOf(piece);
    if (opcode === BLOCK) open.push({ jumps: [] });
    else if (opcode === LOOP) open.push({ jumps: [], target: at });
    else if (opcode === IF) open.push({ jumps: [at] });
    else if (opcode === ELSE) after[open.at(-1).jumps.splice(0, 1, at)[0]].push(at + 1);
    else if (opcode === END) {
      const { jumps, target = at } = open.pop();
      for (const jump of jumps) after[jump].push(target);
    } else if ([BR, BR_IF, BR_TABLE].includes(opcode)) {
      const reader = new Reader(piece.subarray(1));
      if (opcode === BR_TABLE) reader.number();
      while (!reader.isDone) open.at(-1 - reader.number()).jumps.push(at);
    }
  });
  return after;
}
