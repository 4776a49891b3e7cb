import { kernelMemory } from "./kernel.js";

const PAGE_BYTES = 65_536;
const CACHE_LINE_BYTES = 64;

interface ArrayType<View> {
  new (buffer: ArrayBuffer, byteOffset: number, length: number): View;
  BYTES_PER_ELEMENT: number;
}

/** Hands out arrays in a kernel's memory. An array's `byteOffset` is its address there. */
export class Arena {
  readonly memory = kernelMemory(0);
  private used = 0;

  /** Zeroed, with room after it for a kernel to run over by one vector. */
  allocate<View>(Type: ArrayType<View>, length: number): View {
    const address = this.used;
    const bytes = (Math.ceil((length * Type.BYTES_PER_ELEMENT) / CACHE_LINE_BYTES) + 1) * CACHE_LINE_BYTES;
    this.used += bytes;
    // Shared memory grows in place, so earlier arrays stay valid. Growing is slow, so it is done in strides.
    const lacking = this.used - this.memory.buffer.byteLength;
    if (lacking > 0) this.memory.grow(Math.ceil((lacking + this.used / 8) / PAGE_BYTES));
    new Uint8Array(this.memory.buffer, address, bytes).fill(0);
    return new Type(this.memory.buffer, address, length);
  }

  /** Takes back every array. */
  reset(): void {
    this.used = 0;
  }
}
