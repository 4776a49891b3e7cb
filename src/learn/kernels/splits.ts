// Finds a node's best cut in the histograms of its columns. Bin 0 holds the missing values, and cut c sends bins 1
// to c left. The best so far is kept at `best` as seven f64:
// gain, cut, missing goes left, the left side's gradient and curvature, the left value, the right value.

let best: usize = 0;
let gradient: f64 = 0;
let curvature: f64 = 0;
let penalty: f64 = 0;
let leastCurvature: f64 = 0;
let lowest: f64 = 0;
let highest: f64 = 0;
let unsplitMerit: f64 = 0;
let bestMerit: f64 = 0;

export function beginTree(out: usize, l2: f64, leastLeafCurvature: f64): void {
  best = out;
  penalty = l2;
  leastCurvature = leastLeafCurvature;
}

/** The node's totals, and the bounds that monotone constraints above it put on its leaves. */
export function beginNode(nodeGradient: f64, nodeCurvature: f64, lower: f64, upper: f64): void {
  gradient = nodeGradient;
  curvature = nodeCurvature;
  lowest = lower;
  highest = upper;
  unsplitMerit = meritOf(gradient, curvature, valueOf(gradient, curvature));
  bestMerit = unsplitMerit + 1;
}

function valueOf(g: f64, h: f64): f64 {
  return min(highest, max(lowest, -g / (h + penalty)));
}

/** Twice the fall in loss from giving rows this value. */
function meritOf(g: f64, h: f64, value: f64): f64 {
  return -value * (2 * g + (h + penalty) * value);
}

/** Returns whether one of the cuts from `first` to `last` is the node's best so far. */
export function scan(histogram: usize, first: usize, last: usize, monotone: f64): bool {
  const before = bestMerit;
  const missing = load<i64>(histogram);
  let skipped: i64 = 0;
  for (let bin: usize = 1; bin < first; bin++) skipped += load<i64>(histogram + bin * 8);
  sweep(histogram, first, last, monotone, skipped, false);
  if (missing !== 0) sweep(histogram, first, last, monotone, skipped + missing, true);
  return bestMerit > before;
}

function sweep(histogram: usize, first: usize, last: usize, monotone: f64, left: i64, missingLeft: bool): void {
  const total = gradient;
  const l2 = penalty;
  const bothWeights = curvature + 2 * l2;
  let cut = first;
  while (cut <= last) {
    // Nearly every cut fails this test, which needs no division. It errs towards passing, so rounding decides nothing.
    const bar = bestMerit * (1 - 1e-12);
    for (; cut <= last; cut++) {
      left += load<i64>(histogram + cut * 8);
      const g = f64(i32(left >> 32));
      const weight = f64(i32(left)) + l2;
      const otherG = total - g;
      const otherWeight = bothWeights - weight;
      if (g * g * otherWeight + otherG * otherG * weight > bar * weight * otherWeight) break;
    }
    if (cut > last) return;
    consider(f64(i32(left >> 32)), f64(i32(left)), cut, monotone, missingLeft, load<i64>(histogram) !== 0);
    cut++;
  }
}

function consider(g: f64, h: f64, cut: usize, monotone: f64, missingLeft: bool, hasMissing: bool): void {
  if (h < leastCurvature || curvature - h < leastCurvature) return;
  const leftValue = valueOf(g, h);
  const rightValue = valueOf(gradient - g, curvature - h);
  const merit = meritOf(g, h, leftValue) + meritOf(gradient - g, curvature - h, rightValue);
  if (merit <= bestMerit || monotone * (rightValue - leftValue) < 0) return;
  bestMerit = merit;
  store<f64>(best, merit - unsplitMerit, 0);
  store<f64>(best, f64(cut), 8);
  // Where training saw no missing value, one that comes later goes with the majority.
  store<f64>(best, f64(hasMissing ? missingLeft : 2 * h > curvature), 16);
  store<f64>(best, g, 24);
  store<f64>(best, h, 32);
  store<f64>(best, leftValue, 40);
  store<f64>(best, rightValue, 48);
}

/** Adds to `gains` (f64) what each cut from 1 to `last` would gain in this node, where that is anything. */
export function addGains(histogram: usize, last: usize, gains: usize): void {
  const missing = load<i64>(histogram);
  let left: i64 = 0;
  for (let cut: usize = 1; cut <= last; cut++) {
    left += load<i64>(histogram + cut * 8);
    const gain = missing === 0 ? gainOf(left) : max(gainOf(left), gainOf(left + missing));
    store<f64>(gains + cut * 8, load<f64>(gains + cut * 8) + gain);
  }
}

function gainOf(left: i64): f64 {
  const g = f64(i32(left >> 32));
  const h = f64(i32(left));
  if (h < leastCurvature || curvature - h < leastCurvature) return 0;
  const otherG = gradient - g;
  const otherH = curvature - h;
  return max(0, meritOf(g, h, valueOf(g, h)) + meritOf(otherG, otherH, valueOf(otherG, otherH)) - unsplitMerit);
}

/**
 * In order of their effect, categories can be cut like a number (Fisher, 1958). Lists in `order` (u8) the bins that have
 * the `least` curvature, and returns how many. `reordered` is their histogram, with all other bins as missing values.
 */
export function orderCategories(
  histogram: usize,
  binCount: usize,
  least: f64,
  shrinkage: f64,
  order: usize,
  reordered: usize,
): usize {
  let missing = load<i64>(histogram);
  let count: usize = 0;
  // Until the order is known, `reordered` holds the effects (f64).
  for (let bin: usize = 1; bin < binCount; bin++) {
    const sums = load<i64>(histogram + bin * 8);
    if (f64(i32(sums)) < least) {
      missing += sums;
      continue;
    }
    const effect = f64(i32(sums >> 32)) / (f64(i32(sums)) + shrinkage);
    let place = count++;
    for (; place > 0 && load<f64>(reordered + (place - 1) * 8) > effect; place--) {
      store<f64>(reordered + place * 8, load<f64>(reordered + (place - 1) * 8));
      store<u8>(order + place, load<u8>(order + place - 1));
    }
    store<f64>(reordered + place * 8, effect);
    store<u8>(order + place, u8(bin));
  }
  store<i64>(reordered, missing);
  for (let place: usize = 0; place < count; place++) {
    store<i64>(reordered + place * 8, load<i64>(histogram + usize(load<u8>(order + place)) * 8), 8);
  }
  return count;
}
