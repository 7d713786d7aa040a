// Reads and writes modules of the shape that wasm-bindgen gives. Functions refer to each other as objects, not by index.

import assert from "node:assert/strict";
import { join, list, name, number, positive, Reader, readSections, sized } from "./bytes.js";
import { END, I32_CONST, readInstruction, writeCode } from "./code.js";

const HEADER = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const [TYPE, IMPORT, FUNCTION, TABLE, MEMORY, GLOBAL, EXPORT, ELEMENT, CODE, DATA] = [1, 2, 3, 4, 5, 6, 7, 9, 10, 11];
const START = 8;

export const KIND = { function: 0, table: 1, memory: 2, global: 3 };

/**
 * - `functions`: those that it defines, each with a `type`, `locals` (their types) and `code`.
 * - `resources`: the tables, memories and globals that it defines, each with `kind`, `type` and a global's `initial`.
 * - `imports`: from a function or a resource to the module and the name that it comes from.
 * - `exports`: from a name to one of those.
 * - `slots`: from a place in the first table to a function.
 * - `segments`: `{ address, bytes }`.
 * - `custom`: readers of the custom sections. They are not written back, nor is each `offset` in its section.
 */
export function readModule(bytes) {
  const sections = readSections(new Reader(bytes.subarray(HEADER.length)));
  assert.ok(!sections.has(START), "A start section is not supported");
  const each = (id, read) => sections.get(id)?.list((_, index) => read(sections.get(id), index)) ?? [];

  const types = each(TYPE, (reader) => ({ form: reader.byte(), parameters: reader.sized(), results: reader.sized() }));
  const imported = each(IMPORT, (reader) => {
    const from = [reader.name(), reader.name()];
    assert.equal(reader.byte(), KIND.function);
    return [{ type: types[reader.number()] }, from];
  });
  const defined = each(FUNCTION, (reader) => ({ type: types[reader.number()] }));
  const functions = [...imported.map(([callee]) => callee), ...defined];
  each(CODE, (reader, index) => Object.assign(defined[index], readBody(reader, functions)));

  const byKind = [
    functions,
    each(TABLE, (reader) => ({ kind: KIND.table, type: [reader.byte(), readLimits(reader)] })),
    each(MEMORY, (reader) => ({ kind: KIND.memory, type: readLimits(reader) })),
    each(GLOBAL, (reader) => ({ kind: KIND.global, type: reader.take(2), initial: readConstant(reader) })),
  ];
  const slots = each(ELEMENT, (reader) => {
    const namesTable = reader.byte() === 2;
    if (namesTable) assert.equal(reader.number(), 0);
    const first = readPlace(reader);
    if (namesTable) reader.byte();
    return reader.list((_, index) => [first + index, functions[reader.number()]]);
  });
  const segments = each(DATA, (reader) => {
    assert.equal(reader.byte(), 0);
    const [address, bytes] = [readPlace(reader), reader.sized()];
    return { address, bytes, offset: reader.at - bytes.length };
  });
  return {
    types,
    imports: new Map(imported),
    functions: defined,
    resources: byKind.slice(1).flat(),
    exports: new Map(each(EXPORT, (reader) => [reader.name(), byKind[reader.byte()][reader.number()]])),
    slots: new Map(slots.flat()),
    segments,
    custom: sections,
  };
}

function readBody(section, functions) {
  const reader = new Reader(section.sized());
  const locals = reader.list(() => Array(reader.number()).fill(reader.byte())).flat();
  const code = [];
  while (!reader.isDone) code.push(readInstruction(reader, functions));
  return { locals, code, offset: section.at - reader.bytes.length };
}

function readLimits(reader) {
  return reader.span(() => Array.from({ length: 1 + reader.byte() }, () => reader.number()));
}

function readConstant(reader) {
  return [readInstruction(reader), reader.byte()];
}

function readPlace(reader) {
  assert.equal(reader.byte(), I32_CONST);
  const place = reader.number();
  assert.equal(reader.byte(), END);
  return place;
}

export function writeModule({ types, imports, functions, resources, exports, slots, segments }) {
  const ofKind = (kind, items) => items.filter((item) => (item.kind ?? KIND.function) === kind);
  const all = [...imports.keys(), ...functions, ...resources];
  const spaces = [types, ...Object.values(KIND).map((kind) => ofKind(kind, all))];
  const indexes = new Map(spaces.flatMap((items) => items.map((item, index) => [item, index])));
  const indexOf = (item) => indexes.get(item) ?? assert.fail("Something is used but left out");
  const index = (item) => number(indexOf(item));
  const place = (value) => [I32_CONST, positive(value), END];
  const own = (kind) => ofKind(kind, resources).map(({ type, initial = [] }) => [type, initial]);

  const sections = {
    [TYPE]: types.map(({ form, parameters, results }) => [form, sized(parameters), sized(results)]),
    [IMPORT]: [...imports].map(([{ kind, type }, from]) => [
      from.map(name),
      kind ? [kind, type] : [KIND.function, index(type)],
    ]),
    [FUNCTION]: functions.map(({ type }) => index(type)),
    [TABLE]: own(KIND.table),
    [MEMORY]: own(KIND.memory),
    [GLOBAL]: own(KIND.global),
    [EXPORT]: [...exports].map(([text, item]) => [name(text), item.kind ?? KIND.function, index(item)]),
    [ELEMENT]: runs([...slots], ([slot], [next]) => next === slot + 1).map((run) => [
      [0, place(run[0][0])],
      list(run.map(([, callee]) => index(callee))),
    ]),
    [CODE]: functions.map(({ locals, code }) =>
      sized([list(runs(locals, Object.is).map((run) => [number(run.length), run[0]])), writeCode(code, indexOf)]),
    ),
    [DATA]: segments.map(({ address, bytes }) => [0, place(address), sized(bytes)]),
  };
  return join([HEADER, Object.entries(sections).map(([id, items]) => [Number(id), sized(list(items))])]);
}

/** Cuts a list wherever an item does not continue the one before. */
export function runs(items, continues) {
  const found = [];
  items.forEach((item, at) =>
    at > 0 && continues(items[at - 1], item) ? found.at(-1).push(item) : found.push([item]),
  );
  return found;
}
