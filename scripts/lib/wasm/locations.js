// Rust stores a path, a line and a column for each place that may panic, and they compress badly.
// The engine's own keep their path and line. A panic in a library keeps its message alone.

import assert from "node:assert/strict";

const OWN_FOLDER = "crate/src/";
/** The four words of `core::panic::Location`. */
const [PATH, PATH_LENGTH, LINE, COLUMN, SIZE] = [0, 4, 8, 12, 16];

export function trimLocations(module) {
  const memory = Buffer.alloc(Math.max(...module.segments.map(({ address, bytes }) => address + bytes.length)) + SIZE);
  for (const { address, bytes } of module.segments) memory.set(bytes, address);

  const locations = [];
  for (let at = module.segments[0].address & ~3; at + SIZE <= memory.length; at += 4) {
    const [start, length] = [memory.readUInt32LE(at + PATH), memory.readUInt32LE(at + PATH_LENGTH)];
    const path = length < 300 ? memory.toString("latin1", start, start + length + 1) : "";
    if (/^[ -~]+\.rs\0$/.test(path) && memory.readUInt32LE(at + LINE) > 0) locations.push({ at, start, path });
  }
  assert.ok(
    locations.some(({ path }) => path.startsWith(OWN_FOLDER)),
    "Rust stores panic locations in a new way",
  );

  for (const { at, start, path } of locations) {
    if (path.startsWith(OWN_FOLDER)) memory.fill(0, at + COLUMN, at + SIZE);
    else memory.fill(0, at, at + SIZE).fill(0, start, start + path.length);
  }
  for (const segment of module.segments) {
    segment.bytes = memory.subarray(segment.address, segment.address + segment.bytes.length);
  }
}
