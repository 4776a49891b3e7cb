import { textAt, type Spans } from "../formats/spans.js";

const EMPTY = -1;

/** Numbers the distinct texts of a column from 0. It works on their bytes, so that each becomes a string only once. */
export class Dictionary {
  /** By code. */
  readonly texts: string[] = [];
  private readonly hashes: number[] = [];
  /** The texts' bytes end to end, and where each starts. */
  private bytes = Buffer.alloc(256);
  private readonly starts = [0];
  /** Codes by hash, with linear probing. Never more than half full. */
  private slots = new Int32Array(16).fill(EMPTY);

  encode(column: Spans): Float64Array {
    const codes = new Float64Array(column.starts.length);
    for (let row = 0; row < codes.length; row++) codes[row] = this.codeOf(column, row);
    return codes;
  }

  private codeOf(column: Spans, row: number): number {
    const { bytes } = column;
    const start = column.starts[row];
    const end = column.ends[row];
    const hash = hashOf(bytes, start, end);
    const mask = this.slots.length - 1;
    for (let slot = hash & mask; this.slots[slot] !== EMPTY; slot = (slot + 1) & mask) {
      if (this.matches(this.slots[slot], bytes, start, end)) return this.slots[slot];
    }
    return this.add(textAt(column, row), bytes.subarray(start, end), hash);
  }

  private matches(code: number, bytes: Buffer, start: number, end: number): boolean {
    const shift = this.starts[code] - start;
    if (this.starts[code + 1] !== end + shift) return false;
    for (let at = start; at < end; at++) if (bytes[at] !== this.bytes[at + shift]) return false;
    return true;
  }

  private add(text: string, bytes: Buffer, hash: number): number {
    const code = this.texts.push(text) - 1;
    const end = this.starts[code] + bytes.length;
    if (end > this.bytes.length) this.bytes = Buffer.concat([this.bytes], 2 * end);
    this.bytes.set(bytes, this.starts[code]);
    this.starts.push(end);
    this.hashes.push(hash);
    if (2 * this.texts.length > this.slots.length) {
      this.slots = new Int32Array(2 * this.slots.length).fill(EMPTY);
      for (let earlier = 0; earlier < code; earlier++) this.place(earlier);
    }
    this.place(code);
    return code;
  }

  private place(code: number): void {
    const mask = this.slots.length - 1;
    let slot = this.hashes[code] & mask;
    while (this.slots[slot] !== EMPTY) slot = (slot + 1) & mask;
    this.slots[slot] = code;
  }
}

/** FNV-1a, with its high bits folded into the low ones that choose the slot. */
function hashOf(bytes: Buffer, start: number, end: number): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
  return hash ^ (hash >>> 15);
}
