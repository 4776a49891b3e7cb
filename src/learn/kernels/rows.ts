// Lists of rows, each a u32, in rising order. The loops write a row to both sides and advance one, since a branch on
// the side would be mispredicted half the time.

function copyRows(to: usize, from: usize, end: usize): void {
  for (; from + 16 <= end; from += 16, to += 16) v128.store(to, v128.load(from));
  for (; from < end; from += 4, to += 4) store<u32>(to, load<u32>(from));
}

/**
 * Lists rows 0 to `count`, first those that a tree is to learn from, and returns how many those are. A row is drawn
 * if the 16-bit hash of its group (u32) is below its limit (u32).
 */
export function sample(rows: usize, count: u32, groups: usize, limits: usize, seed: u32, spare: usize): usize {
  let drawn = rows;
  let passed = spare;
  for (let row: u32 = 0; row < count; row++) {
    let bits = (load<u32>(groups + row * 4) ^ seed) * 0x9e3779b1;
    bits = (bits ^ (bits >> 15)) * 0x85ebca6b;
    const step = usize(bits >> 16 < load<u32>(limits + row * 4)) << 2;
    store<u32>(drawn, row);
    store<u32>(passed, row);
    drawn += step;
    passed += 4 - step;
  }
  copyRows(drawn, spare, passed);
  return (drawn - rows) >> 2;
}

/** The same when every training row is drawn. */
export function listAll(rows: usize, count: usize): void {
  for (let at = rows, four = i32x4(0, 1, 2, 3); at < rows + count * 4; at += 16) {
    v128.store(at, four);
    four = i32x4.add(four, i32x4.splat(4));
  }
}

/** Moves to the front the rows whose bin (u8) has a 1 in `goesLeft` (u8), and returns how many those are. */
export function partition(rows: usize, count: usize, bins: usize, goesLeft: usize, spare: usize): usize {
  let left = rows;
  let right = spare;
  for (let at = rows, end = rows + count * 4; at < end; at += 4) {
    const row = load<u32>(at);
    const step = usize(load<u8>(goesLeft + load<u8>(bins + row))) << 2;
    store<u32>(left, row);
    store<u32>(right, row);
    left += step;
    right += 4 - step;
  }
  copyRows(left, spare, right);
  return (left - rows) >> 2;
}

export function addToScores(rows: usize, count: usize, scores: usize, value: f32): void {
  for (let at = rows, end = rows + count * 4; at < end; at += 4) {
    const score = scores + load<u32>(at) * 4;
    store<f32>(score, load<f32>(score) + value);
  }
}
