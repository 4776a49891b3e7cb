// The derivatives of likelihood.ts, four rows at a time. Every input is one f32 for each row.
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
  const twos = f32x4.nearest(f32x4.mul(x, all(1.442695)));
  const r = f32x4.sub(x, f32x4.mul(twos, all(0.6931472)));
  const tail = horner(1.0 / 24, r, horner(1.0 / 120, r, all(1.0 / 720)));
  const series = f32x4.mul(r, horner(1, r, horner(0.5, r, horner(1.0 / 6, r, tail))));
  const power = i32x4.shl(i32x4.add(toInteger(twos), i32x4.splat(127)), 23);
  return f32x4.add(f32x4.mul(power, series), f32x4.sub(power, all(less)));
}

/** log(1 + x) for x from 0 to 1, as 2 atanh(x / (2 + x)). */
function log1p(x: v128): v128 {
  const s = f32x4.div(x, f32x4.add(x, all(2)));
  const q = f32x4.mul(s, s);
  const tail = horner(2.0 / 7, q, horner(2.0 / 9, q, all(2.0 / 11)));
  return f32x4.mul(s, horner(2, q, horner(2.0 / 3, q, horner(2.0 / 5, q, tail))));
}

function toInteger(x: v128): v128 {
  return i32x4.trunc_sat_f32x4_s(f32x4.nearest(x));
}

/** Returns the factor by which the derivatives were scaled, so that no sum of them overflows 32 bits. */
export function computeGradients(
  base: f32,
  scores: usize,
  exposure: usize,
  claimed: usize,
  weights: usize,
  count: usize,
  out: usize,
): f64 {
  let magnitude = f64x2.splat(0);
  for (let at: usize = 0; at < count * 4; at += 16) {
    const logOdds = f32x4.pmin(all(30), f32x4.pmax(all(-30), f32x4.add(all(base), v128.load(scores + at))));
    const years = v128.load(exposure + at);
    const small = expLess(f32x4.neg(f32x4.abs(logOdds)), 0);
    const annual = f32x4.div(v128.bitselect(all(1), small, f32x4.gt(logOdds, all(0))), f32x4.add(small, all(1)));
    const frequency = f32x4.add(f32x4.pmax(logOdds, all(0)), log1p(small));
    const claims = f32x4.pmin(all(30), f32x4.pmax(all(1e-30), f32x4.mul(years, frequency)));
    const slope = f32x4.mul(years, annual);
    const perOdds = f32x4.div(slope, expLess(claims, 1));

    const weight = v128.load(weights + at);
    const hasClaim = f32x4.gt(v128.load(claimed + at), all(0));
    const gradient = f32x4.mul(weight, v128.bitselect(f32x4.neg(perOdds), slope, hasClaim));
    const curvature = f32x4.mul(weight, f32x4.mul(slope, perOdds));
    v128.store(out + at * 2, f32x4.shuffle(curvature, gradient, 0, 4, 1, 5));
    v128.store(out + at * 2, f32x4.shuffle(curvature, gradient, 2, 6, 3, 7), 16);

    const larger = f32x4.pmax(f32x4.abs(gradient), curvature);
    const pairs = f32x4.add(larger, f32x4.shuffle(larger, larger, 2, 3, 0, 1));
    magnitude = f64x2.add(magnitude, f64x2.promote_low_f32x4(pairs));
  }
  // Half of the range is left for rounding.
  const scale = f32(f64(1 << 30) / max(1e-9, f64x2.extract_lane(magnitude, 0) + f64x2.extract_lane(magnitude, 1)));
  for (let at = out; at < out + count * 8; at += 16) v128.store(at, toInteger(f32x4.mul(v128.load(at), all(scale))));
  return scale;
}
