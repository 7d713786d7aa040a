// Which part first needs each slot of the function table and each byte of data. In finished code these are plain
// numbers, so only the linker's relocations can tell.

import { readSections } from "./bytes.js";
import { KIND } from "./module.js";

const SYMBOL_TABLE = 8;
const [FUNCTION_SYMBOL, DATA_SYMBOL, SECTION_SYMBOL] = [0, 1, 3];
const [UNDEFINED, EXPLICIT_NAME] = [0x10, 0x40];
const TYPE_RELOCATION = 6;
const SLOT_RELOCATIONS = [1, 2];
const RELOCATIONS_WITH_ADDEND = [3, 4, 5];
const NO_PART = Number.MAX_SAFE_INTEGER;

/** `linked` comes from the linker's `--emit-relocs`. `partOf` numbers the part of an export, or gives nothing. */
export function firstNeeds(linked, partOf) {
  const symbols = readSymbols(linked);
  const data = symbols.filter((symbol) => symbol?.size > 0);
  const uses = new Map();
  const note = (user, used) => uses.get(user)?.push(used) ?? uses.set(user, [used]);
  const slotsOf = new Map([...linked.slots].map(([slot, callee]) => [callee, { slot }]));
  for (const [section, users] of [
    ["reloc.CODE", linked.functions],
    ["reloc.DATA", data.toSorted((a, b) => a.offset - b.offset)],
  ]) {
    let next = 0;
    let inside = [];
    for (const { type, offset, symbol } of readRelocations(linked.custom.get(section))) {
      const started = [];
      while (users[next]?.offset <= offset) started.push(users[next++]);
      // Symbols of data may overlap. A function has no size, and ends where the next starts.
      inside = [...inside, ...started].filter((user) =>
        user.size ? offset < user.offset + user.size : user === users[next - 1],
      );
      for (const user of inside) {
        note(user, symbols[symbol]);
        if (SLOT_RELOCATIONS.includes(type)) note(user, slotsOf.get(symbols[symbol]));
      }
    }
  }
  const roots = [...linked.exports].filter(([, item]) => (item.kind ?? KIND.function) === KIND.function);
  const unused = linked.functions.filter(({ isUnused }) => isUnused).flatMap((callee) => uses.get(callee) ?? []);
  const first = firstToReach(
    [...roots.map(([name, callee]) => [partOf(name), callee]), ...unused.map((item) => [NO_PART, item])],
    (user) => (user.isUnused ? [] : (uses.get(user) ?? [])),
  );
  const bytes = new Map();
  for (const symbol of data.filter((symbol) => first.has(symbol))) {
    for (let at = symbol.address; at < symbol.address + symbol.size; at++) {
      bytes.set(at, Math.min(first.get(symbol), bytes.get(at) ?? Infinity));
    }
  }
  return { slots: new Map([...slotsOf.values()].map((slot) => [slot.slot, first.get(slot)])), bytes };
}

/** For everything that `[part, root]` pairs lead to, the lowest part that does. */
export function firstToReach(roots, next) {
  const first = new Map();
  for (const [part, root] of roots.filter(([part]) => part !== undefined).sort(([a], [b]) => a - b)) {
    for (const pending = [root]; pending.length > 0;) {
      const item = pending.pop();
      if (item === undefined || first.has(item)) continue;
      first.set(item, part);
      pending.push(...next(item));
    }
  }
  return first;
}

/** Functions, and data as `{ address, size, offset }`. Other symbols are left as holes. */
function readSymbols({ custom, imports, functions, segments }) {
  const callees = [...imports.keys(), ...functions];
  const linking = custom.get("linking");
  linking.number();
  const reader = readSections(linking).get(SYMBOL_TABLE);
  return reader.list(() => {
    const [kind, flags] = [reader.byte(), reader.number()];
    if (kind === DATA_SYMBOL) {
      reader.name();
      if (flags & UNDEFINED) return undefined;
      const [segment, start, size] = [segments[reader.number()], reader.number(), reader.number()];
      return segment && { address: segment.address + start, offset: segment.offset + start, size };
    }
    const index = reader.number();
    if (kind !== SECTION_SYMBOL && (!(flags & UNDEFINED) || flags & EXPLICIT_NAME)) reader.name();
    return kind === FUNCTION_SYMBOL ? callees[index] : undefined;
  });
}

function readRelocations(reader) {
  reader.number();
  const relocations = reader.list(() => {
    const relocation = { type: reader.byte(), offset: reader.number(), symbol: reader.number() };
    if (RELOCATIONS_WITH_ADDEND.includes(relocation.type)) reader.number();
    return relocation;
  });
  return relocations.filter(({ type }) => type !== TYPE_RELOCATION).sort((a, b) => a.offset - b.offset);
}
