// The numbers, names, lists and sections of the WebAssembly binary format.

export class Reader {
  at = 0;

  constructor(bytes) {
    this.bytes = bytes;
  }

  get isDone() {
    return this.at >= this.bytes.length;
  }

  byte() {
    return this.bytes[this.at++];
  }

  take(length) {
    return this.bytes.subarray(this.at, (this.at += length));
  }

  /** Unsigned. It also steps over a signed one. */
  number() {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.byte();
      value += (byte & 127) * scale;
      if (!(byte & 128)) return value;
    }
  }

  sized() {
    return this.take(this.number());
  }

  name() {
    return this.sized().toString();
  }

  list(readItem) {
    return Array.from({ length: this.number() }, readItem);
  }

  /** The bytes that `read` goes over. */
  span(read) {
    const start = this.at;
    read();
    return this.bytes.subarray(start, this.at);
  }
}

/** A reader for each section from here on, by its id, or by its name if it is a custom one. */
export function readSections(reader) {
  const sections = new Map();
  while (!reader.isDone) {
    const id = reader.byte();
    const content = new Reader(reader.sized());
    sections.set(id || content.name(), content);
  }
  return sections;
}

// What follows gives nested arrays of bytes and buffers, for `join`.

export const number = (value) => (value < 128 ? [value] : [(value & 127) | 128, ...number(value >>> 7)]);
/** A number that is read as signed, but is not negative. */
export const positive = (value) => (value < 64 ? [value] : [(value & 127) | 128, ...positive(value >>> 7)]);
export const list = (items) => [number(items.length), items];
export const name = (text) => sized(Buffer.from(text));

export function sized(content) {
  const bytes = join(content);
  return [number(bytes.length), bytes];
}

export function join(content) {
  const bytes = [];
  const add = (piece) => (typeof piece === "number" ? bytes.push(piece) : piece.forEach(add));
  add(content);
  return Buffer.from(bytes);
}
