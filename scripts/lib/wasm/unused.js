// Library code that is linked but never runs. It becomes a trap, so that a new use of it can't go unnoticed.

import assert from "node:assert/strict";
import { readSections } from "./bytes.js";
import { END } from "./code.js";

/** Rust's reader of floats, with its 10 kB table. hcl-rs calls it, but the scanner shows hcl-rs every number as zeros. */
const UNUSED = /dec2flt/;

const FUNCTION_NAMES = 1;
const UNREACHABLE = 0x00;

export function trapUnused(module) {
  const callees = [...module.imports.keys(), ...module.functions];
  const names = readSections(module.custom.get("name")).get(FUNCTION_NAMES);
  const named = names.list(() => [callees[names.number()], names.name()]);
  const unused = named.filter(([, name]) => UNUSED.test(name)).map(([callee]) => callee);
  assert.ok(unused.length > 0, `No function matches ${UNUSED}`);
  for (const callee of unused) Object.assign(callee, { isUnused: true, locals: [], code: [[UNREACHABLE], [END]] });
  return module;
}
