// A histogram is one i64 for each bin of each column: the sum of the packed derivatives of gradients.ts.
// A block is a few columns, row by row. Each cell is a u16: its bin's offset in bytes in the block's histogram.

function add(bin: usize, derivatives: i64): void {
  store<i64>(bin, load<i64>(bin) + derivatives);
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
  const unrolledBytes = rowBytes & ~15;
  for (let at = rows, end = rows + count * 4; at < end; at += 4) {
    const row = usize(load<u32>(at));
    const derivatives = load<i64>(gradients + row * 8);
    let cell = block + row * rowBytes;
    const rowEnd = cell + rowBytes;
    for (const unrolledEnd = cell + unrolledBytes; cell < unrolledEnd; cell += 16) {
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
}

export function clear(histogram: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) v128.store(histogram + at, i64x2.splat(0));
}

export function subtract(histogram: usize, part: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    v128.store(histogram + at, i64x2.sub(v128.load(histogram + at), v128.load(part + at)));
  }
}
