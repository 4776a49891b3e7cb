// The derivatives of likelihood.ts, for a list of rows (u32), four at a time. Scores, exposures and weights are one
// f32 for each row, and a weight is negative where there was a claim.
//
// The output is one i64 for each row: the gradient in its high half and the curvature, which is never negative, in
// its low half. One addition then sums both, and integer sums are the same in any order.

function all(value: f32): v128 {
  return f32x4.splat(value);
}

/** One step of Horner's rule. */
function horner(coefficient: f32, x: v128, rest: v128): v128 {
  return f32x4.add(all(coefficient), f32x4.mul(x, rest));
}

/** exp(x) - less, accurate near zero when `less` is 1. */
function expLess(x: v128, less: f32): v128 {
  // Adding 1.5 x 2^23 rounds to a whole number and leaves it in the low bits, where 127 more make it an exponent.
  const shifted = f32x4.add(f32x4.mul(x, all(1.442695)), all(12582912 + 127));
  const twos = f32x4.sub(shifted, all(12582912 + 127));
  const r = f32x4.sub(x, f32x4.mul(twos, all(0.6931472)));
  const tail = horner(1.0 / 24, r, horner(1.0 / 120, r, all(1.0 / 720)));
  const series = f32x4.mul(r, horner(1, r, horner(0.5, r, horner(1.0 / 6, r, tail))));
  const power = i32x4.shl(shifted, 23);
  return f32x4.add(f32x4.mul(power, series), f32x4.sub(power, all(less)));
}

/** log(1 + x) for x from 0 to 1, as 2 atanh(x / (2 + x)). */
function log1p(x: v128): v128 {
  const s = f32x4.div(x, f32x4.add(x, all(2)));
  const q = f32x4.mul(s, s);
  const tail = horner(2.0 / 7, q, horner(2.0 / 9, q, all(2.0 / 11)));
  return f32x4.mul(s, horner(2, q, horner(2.0 / 3, q, horner(2.0 / 5, q, tail))));
}

function gather(values: usize, rows: usize): v128 {
  let four = v128.load32_zero(values + load<u32>(rows) * 4);
  four = v128.load32_lane(values + load<u32>(rows, 4) * 4, four, 1);
  four = v128.load32_lane(values + load<u32>(rows, 8) * 4, four, 2);
  return v128.load32_lane(values + load<u32>(rows, 12) * 4, four, 3);
}

/** Leaves each four rows' annual probabilities, and then their log-odds, in `work`. */
function predict(rows: usize, end: usize, base: f32, scores: usize, work: usize): void {
  for (; rows < end; rows += 16, work += 32) {
    const logOdds = f32x4.pmin(all(15), f32x4.pmax(all(-30), f32x4.add(all(base), gather(scores, rows))));
    v128.store(work, f32x4.div(all(1), f32x4.add(all(1), expLess(f32x4.neg(logOdds), 0))));
    v128.store(work, logOdds, 16);
  }
}

/** The odds of a claim over the exposure. */
function oddsOver(years: v128, logOdds: v128): v128 {
  const small = expLess(f32x4.neg(f32x4.abs(logOdds)), 0);
  const frequency = f32x4.add(f32x4.pmax(logOdds, all(0)), log1p(small));
  return expLess(f32x4.pmin(all(30), f32x4.pmax(all(1e-30), f32x4.mul(years, frequency))), 1);
}

/** Puts four rows' derivatives in `work`, and returns two f64 that together bound any sum of either. */
function keep(work: usize, curvature: v128, gradient: v128): v128 {
  v128.store(work, curvature);
  v128.store(work, gradient, 16);
  const larger = f32x4.pmax(f32x4.abs(gradient), curvature);
  return f64x2.promote_low_f32x4(f32x4.add(larger, f32x4.shuffle(larger, larger, 2, 3, 0, 1)));
}

/** Replaces the predictions in `work` with curvatures and gradients, and returns their bound. */
function differentiate(rows: usize, end: usize, exposure: usize, weights: usize, work: usize): v128 {
  let magnitude = f64x2.splat(0);
  for (; rows < end; rows += 16, work += 32) {
    const annual = v128.load(work);
    const years = gather(exposure, rows);
    const slope = f32x4.mul(years, annual);
    // Whole years, the commonest case, make this plain logistic loss.
    const perOdds = i32x4.all_true(f32x4.eq(years, all(1)))
      ? f32x4.sub(all(1), annual)
      : f32x4.div(slope, oddsOver(years, v128.load(work, 16)));
    const weight = gather(weights, rows);
    const gradient = f32x4.mul(weight, v128.bitselect(perOdds, slope, i32x4.shr_s(weight, 31)));
    const curvature = f32x4.mul(f32x4.abs(weight), f32x4.mul(slope, perOdds));
    magnitude = f64x2.add(magnitude, keep(work, curvature, gradient));
  }
  return magnitude;
}

/** Half of the range is left for rounding. */
function scaleFor(magnitude: v128): f32 {
  return f32(f64(1 << 30) / max(1e-9, f64x2.extract_lane(magnitude, 0) + f64x2.extract_lane(magnitude, 1)));
}

function toIntegers(values: v128, scale: v128): v128 {
  return i32x4.trunc_sat_f32x4_s(f32x4.nearest(f32x4.mul(values, scale)));
}

function scatter(rows: usize, end: usize, work: usize, scale: v128, out: usize): void {
  for (; rows < end; rows += 16, work += 32) {
    const curvature = toIntegers(v128.load(work), scale);
    const gradient = toIntegers(v128.load(work, 16), scale);
    const first = i32x4.shuffle(curvature, gradient, 0, 4, 1, 5);
    const second = i32x4.shuffle(curvature, gradient, 2, 6, 3, 7);
    v128.store64_lane(out + load<u32>(rows) * 8, first, 0);
    v128.store64_lane(out + load<u32>(rows, 4) * 8, first, 1);
    v128.store64_lane(out + load<u32>(rows, 8) * 8, second, 0);
    v128.store64_lane(out + load<u32>(rows, 12) * 8, second, 1);
  }
}

/**
 * Returns the factor by which the derivatives were scaled, so that no sum of them overflows 32 bits. `work` has room
 * for two f32 a row. Up to three entries beyond the list's end are read, and must be rows too.
 */
export function computeGradients(
  rows: usize,
  count: usize,
  base: f32,
  scores: usize,
  exposure: usize,
  weights: usize,
  work: usize,
  out: usize,
): f64 {
  const end = rows + count * 4;
  predict(rows, end, base, scores, work);
  const scale = scaleFor(differentiate(rows, end, exposure, weights, work));
  scatter(rows, end, work, all(scale), out);
  return scale;
}

/** The same for squared loss, where a row's weight is its curvature. Going past a target at an end costs nothing. */
export function computeResiduals(
  rows: usize,
  count: usize,
  base: f32,
  scores: usize,
  targets: usize,
  weights: usize,
  work: usize,
  out: usize,
  lowest: f32,
  highest: f32,
): f64 {
  const end = rows + count * 4;
  let magnitude = f64x2.splat(0);
  for (let at = rows, to = work; at < end; at += 16, to += 32) {
    const weight = gather(weights, at);
    const target = gather(targets, at);
    const predicted = f32x4.add(all(base), gather(scores, at));
    const isPast = f32x4.eq(target, f32x4.pmin(all(highest), f32x4.pmax(all(lowest), predicted)));
    const gradient = f32x4.mul(weight, v128.andnot(f32x4.sub(predicted, target), isPast));
    magnitude = f64x2.add(magnitude, keep(to, weight, gradient));
  }
  // Only the exponent is kept: a power of two leaves whole weights exact, so a leaf's rows can be counted.
  const scale = reinterpret<f32>(reinterpret<u32>(scaleFor(magnitude)) & 0x7f800000);
  scatter(rows, end, work, all(scale), out);
  return scale;
}
