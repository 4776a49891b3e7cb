// A histogram is one i64 for each bin of each column: the sum of the packed derivatives of gradients.ts.
// A block is a few columns, row by row. Each cell is a u16: its bin's offset in bytes in the block's histogram.

function add(bin: usize, derivatives: i64): void {
  store<i64>(bin, load<i64>(bin) + derivatives);
}

const BATCH_BYTES: usize = 4 * 32;

/** What `warm` read. Exported so that the reads are not optimised away. */
export let warmed: u32 = 0;

/** WebAssembly cannot prefetch, but these reads do not wait for each other, so a batch's cache misses overlap. */
function warm(block: usize, rowBytes: usize, rows: usize, end: usize, gradients: usize): void {
  let bits: u32 = 0;
  for (let at = rows; at < end; at += 4) {
    const row = usize(load<u32>(at));
    const cell = block + row * rowBytes;
    bits |= load<u8>(cell) | load<u8>(cell + (rowBytes >> 1)) | load<u8>(cell + rowBytes - 1);
    bits |= load<u8>(gradients + row * 8);
  }
  warmed = bits;
}

function addRow(histogram: usize, cell: usize, rowBytes: usize, derivatives: i64): void {
  const rowEnd = cell + rowBytes;
  for (const unrolledEnd = cell + (rowBytes & ~15); cell < unrolledEnd; cell += 16) {
    add(histogram + load<u16>(cell, 0), derivatives);
    add(histogram + load<u16>(cell, 2), derivatives);
    add(histogram + load<u16>(cell, 4), derivatives);
    add(histogram + load<u16>(cell, 6), derivatives);
    add(histogram + load<u16>(cell, 8), derivatives);
    add(histogram + load<u16>(cell, 10), derivatives);
    add(histogram + load<u16>(cell, 12), derivatives);
    add(histogram + load<u16>(cell, 14), derivatives);
  }
  for (; cell < rowEnd; cell += 2) add(histogram + load<u16>(cell), derivatives);
}

export function accumulate(
  histogram: usize,
  block: usize,
  width: usize,
  rows: usize,
  count: usize,
  gradients: usize,
): void {
  const rowBytes = width * 2;
  for (let at = rows, end = rows + count * 4; at < end;) {
    const batchEnd = min(end, at + BATCH_BYTES);
    // The processor fetches ahead by itself where the rows are adjacent.
    if (load<u32>(batchEnd - 4) - load<u32>(at) >= 32) warm(block, rowBytes, at, batchEnd, gradients);
    for (; at < batchEnd; at += 4) {
      const row = usize(load<u32>(at));
      addRow(histogram, block + row * rowBytes, rowBytes, load<i64>(gradients + row * 8));
    }
  }
}

export function clear(histogram: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) v128.store(histogram + at, i64x2.splat(0));
}

export function subtract(histogram: usize, part: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    v128.store(histogram + at, i64x2.sub(v128.load(histogram + at), v128.load(part + at)));
  }
}
