// Cuts a module into parts that share one memory and one table. A part uses only those before it, and holds only
// what they did not need.

import { arranged } from "./arrange.js";
import { runs } from "./module.js";
import { firstToReach } from "./needs.js";

/** The name under which a part imports the exports of those before it. */
export const EARLIER = "earlier";

/** Unused bytes cost less than a new segment, up to about this many. */
const LONGEST_GAP = 16;

/** `partOf` numbers the part of an export; `needs` comes from `firstNeeds`. */
export function split(whole, count, partOf, needs) {
  const exported = [...whole.exports].map(([name, item]) => [partOf(name), item, name]);
  const slotted = [...whole.slots].map(([slot, callee]) => [needs.slots.get(slot), callee, slot]);
  const home = firstToReach([...exported, ...slotted], callees);

  const parts = Array.from({ length: count }, (_, number) => {
    const here = (entries) => new Map(entries.flatMap(([part, item, key]) => (part === number ? [[key, item]] : [])));
    const [exports, slots] = [here(exported), here(slotted)];
    const functions = whole.functions.filter((callee) => home.get(callee) === number);
    const used = new Set([...whole.resources, ...functions.flatMap(callees), ...exports.values(), ...slots.values()]);
    return {
      types: whole.types,
      imports: new Map([...whole.imports].filter(([callee]) => used.has(callee))),
      functions,
      resources: number === 0 ? whole.resources : [],
      exports,
      slots,
      segments: segmentsOf(whole, number, needs),
      used,
    };
  });

  let lent = 0;
  for (const lender of parts) {
    for (const item of [...lender.resources, ...lender.functions]) {
      const borrowers = parts.filter((part) => part !== lender && part.used.has(item));
      if (borrowers.length === 0) continue;
      const name = String(lent++);
      lender.exports.set(name, item);
      for (const borrower of borrowers) borrower.imports.set(item, [EARLIER, name]);
    }
  }
  return parts.map((part) => ({ ...part, functions: arranged(part.functions, part.imports.size) }));
}

function callees({ code = [] }) {
  return code.flatMap((piece) => piece.callee ?? []);
}

function segmentsOf({ segments }, number, needs) {
  const bytes = new Map(segments.flatMap(({ address, bytes }) => [...bytes].map((byte, at) => [address + at, byte])));
  const partOf = (address) => needs.bytes.get(address) ?? 0;
  const own = [...bytes.keys()].filter((address) => partOf(address) === number && bytes.get(address) !== 0);
  // Zeros may go where a later part will write, but never over what an earlier part has.
  const isFree = (address) => (needs.bytes.get(address) ?? -1) >= number || number === 0;
  const between = (first, last) => Array.from({ length: last - first + 1 }, (_, at) => first + at);
  return runs(own, (last, next) => next - last <= LONGEST_GAP && between(last, next).every(isFree)).map((run) => ({
    address: run[0],
    bytes: between(run[0], run.at(-1)).map((address) => (partOf(address) === number && bytes.get(address)) || 0),
  }));
}
