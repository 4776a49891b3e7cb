// Exact path-dependent TreeSHAP, by quadrature.
//
// Let each feature be known with probability t, and otherwise follow the covers. A feature's Shapley value is the
// integral over t of the tree's mean value with that feature known, less the same with it unknown (Owen, 1972). That
// is a polynomial in t, of lower degree than the tree's depth, so a few Gauss-Legendre points give it exactly.
//
// A split, in 64 bytes, in depth-first order:
//    0 u32 feature           4 f32 threshold       8 u32 missing goes left
//   12 u32 offset of its set of categories, or 0 for a number. A set is its size, then its members in order (f32)
//   16 u32 its own slot     20 u32 left slot      24 u32 right slot
//   28 u32 the slot below the last split on the same feature above it, or else the root's
//   32 f64 the rows' share that this feature's splits let through to it    40 f64 the same, to its left child
//   48 f64 the left leaf's value    56 f64 the right leaf's value
//
// A slot is a node's working space, in 80 bytes. Vectors are f64x2, for two values of t:
//    0 f64 1 if the splits on its parent's feature let the row through to it, or else 0
//   16 the chance of reaching it, times the quadrature's weight     32 its mean value
//   48 the chance of going left from it     64 what its feature is credited, for each unit of left less right

function goesLeft(split: usize, row: usize, sets: usize): u32 {
  const value = load<f32>(row + load<u32>(split) * 4);
  const offset = load<u32>(split, 12);
  if (offset === 0) return u32(value <= load<f32>(split, 4)) | (u32(value !== value) & load<u32>(split, 8));
  let member = sets + offset + 4;
  for (let left = u32(load<f32>(sets + offset)); left > 1; left -= left >> 1) {
    const middle = member + 4 * (left >> 1);
    member = select(middle, member, load<f32>(middle) <= value);
  }
  return u32(load<f32>(member) === value);
}

function route(first: usize, end: usize, slots: usize, row: usize, sets: usize): void {
  for (let split = first; split < end; split += 64) {
    const through = load<f64>(slots + load<u32>(split, 28));
    const left = through * f64(i32(goesLeft(split, row, sets)));
    store<f64>(slots + load<u32>(split, 20), left);
    store<f64>(slots + load<u32>(split, 24), through - left);
  }
}

function descend(first: usize, end: usize, slots: usize, t: v128): void {
  const notT = f64x2.sub(f64x2.splat(1), t);
  for (let split = first; split < end; split += 64) {
    const own = slots + load<u32>(split, 16);
    const left = slots + load<u32>(split, 20);
    const through = v128.load64_splat(slots + load<u32>(split, 28));
    const throughLeft = v128.load64_splat(left);
    const share = v128.load64_splat(split, 32);
    const shareLeft = v128.load64_splat(split, 40);

    const inverse = f64x2.div(f64x2.splat(1), f64x2.add(f64x2.mul(t, through), f64x2.mul(notT, share)));
    const chanceLeft = f64x2.mul(inverse, f64x2.add(f64x2.mul(t, throughLeft), f64x2.mul(notT, shareLeft)));
    const change = f64x2.sub(f64x2.mul(throughLeft, share), f64x2.mul(through, shareLeft));
    const reach = v128.load(own, 16);
    const reachLeft = f64x2.mul(reach, chanceLeft);
    v128.store(left, reachLeft, 16);
    v128.store(slots + load<u32>(split, 24), f64x2.sub(reach, reachLeft), 16);
    v128.store(own, chanceLeft, 48);
    v128.store(own, f64x2.mul(reach, f64x2.mul(change, f64x2.mul(inverse, inverse))), 64);
  }
}

function ascend(first: usize, end: usize, slots: usize, out: usize): void {
  for (let split = end; split > first;) {
    split -= 64;
    const own = slots + load<u32>(split, 16);
    const right = v128.load(slots + load<u32>(split, 24), 32);
    const gap = f64x2.sub(v128.load(slots + load<u32>(split, 20), 32), right);
    v128.store(own, f64x2.add(right, f64x2.mul(gap, v128.load(own, 48))), 32);
    const credit = f64x2.mul(gap, v128.load(own, 64));
    const total = out + load<u32>(split) * 8;
    store<f64>(total, load<f64>(total) + (f64x2.extract_lane(credit, 0) + f64x2.extract_lane(credit, 1)));
  }
}

/**
 * Adds one tree's values for `count` rows of `width` f32 to as many rows of f64. `points` has, for each of `pairs`,
 * two values of t and then their two weights.
 */
export function explainTree(
  first: usize,
  splitCount: usize,
  sets: usize,
  slots: usize,
  points: usize,
  pairs: usize,
  rows: usize,
  count: usize,
  width: usize,
  out: usize,
): void {
  const end = first + splitCount * 64;
  store<f64>(slots, 1);
  for (let split = first; split < end; split += 64) {
    v128.store(slots + load<u32>(split, 20), v128.load64_splat(split, 48), 32);
    v128.store(slots + load<u32>(split, 24), v128.load64_splat(split, 56), 32);
  }
  for (let row: usize = 0; row < count; row++) {
    route(first, end, slots, rows + row * width * 4, sets);
    for (let pair = points; pair < points + pairs * 32; pair += 32) {
      v128.store(slots, v128.load(pair, 16), 16);
      descend(first, end, slots, v128.load(pair));
      ascend(first, end, slots, out + row * width * 8);
    }
  }
}
