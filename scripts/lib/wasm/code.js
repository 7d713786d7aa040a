// A function's instructions, as pieces: `{ opcode, local }`, `{ opcode, callee }`, or the bytes of any other.

import { number } from "./bytes.js";

export const I32 = 0x7f;
export const [END, BR_TABLE, CALL, LOCAL_GET, LOCAL_TEE, I32_CONST] = [0x0b, 0x0e, 0x10, 0x20, 0x22, 0x41];
const [REF_FUNC, PREFIX] = [0xd2, 0xfc];

/** First opcode, last opcode, and how many numbers follow. */
const OPERANDS = [
  [0x00, 0x01, 0],
  [0x02, 0x04, 1],
  [0x05, 0x05, 0],
  [END, END, 0],
  [0x0c, 0x0d, 1],
  [0x0f, 0x0f, 0],
  [0x11, 0x11, 2],
  [0x1a, 0x1b, 0],
  [0x1c, 0x1c, 2],
  [0x23, 0x26, 1],
  [0x28, 0x3e, 2],
  [0x3f, 0x42, 1],
  [0x45, 0xc4, 0],
  [0xd0, 0xd0, 1],
  [0xd1, 0xd1, 0],
];
const FLOAT_BYTES = { 0x43: 4, 0x44: 8 };
/** After the prefix. Instructions that name a segment are left out, since segments are renumbered. */
const PREFIXED_OPERANDS = { 0: 0, 1: 0, 2: 0, 3: 0, 4: 0, 5: 0, 6: 0, 7: 0, 10: 2, 11: 1, 14: 2, 15: 1, 16: 1, 17: 1 };

function operandCount(opcode, reader) {
  if (opcode === BR_TABLE) return reader.number() + 1;
  if (opcode === PREFIX) return PREFIXED_OPERANDS[reader.number()];
  return OPERANDS.find(([first, last]) => first <= opcode && opcode <= last)?.[2];
}

export function readInstruction(reader, functions) {
  const start = reader.at;
  const opcode = reader.byte();
  if (opcode >= LOCAL_GET && opcode <= LOCAL_TEE) return { opcode, local: reader.number() };
  if (opcode === CALL || opcode === REF_FUNC) return { opcode, callee: functions[reader.number()] };
  if (opcode in FLOAT_BYTES) reader.take(FLOAT_BYTES[opcode]);
  else {
    let count = operandCount(opcode, reader);
    if (count === undefined) throw new Error(`Add instruction 0x${opcode.toString(16)} to ${import.meta.url}`);
    while (count--) reader.number();
  }
  return reader.bytes.subarray(start, reader.at);
}

export function opcodeOf(piece) {
  return piece.opcode ?? piece[0];
}

export function writeCode(code, indexOf) {
  return code.map((piece) => (piece.opcode ? [piece.opcode, number(piece.local ?? indexOf(piece.callee))] : piece));
}
