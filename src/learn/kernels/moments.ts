// AssemblyScript. The sums behind a series' statistics, two times at once.

function total(lanes: v128): f64 {
  return f64x2.extract_lane(lanes, 0) + f64x2.extract_lane(lanes, 1);
}

/** A true comparison is -1. */
function countOf(masks: v128): f64 {
  return f64(-i64x2.extract_lane(masks, 0) - i64x2.extract_lane(masks, 1));
}

/**
 * `series` is `length` doubles, with two zeros before them. `out` gets seven doubles: the squares about the mean, how many
 * values are over `margin` above it and below it, and then, of neighbours, the squared steps, the steps, the products
 * about the mean and the products of three.
 */
export function moments(series: usize, length: usize, mean: f64, margin: f64, out: usize): void {
  const centre = f64x2.splat(mean);
  const high = f64x2.splat(margin);
  const low = f64x2.splat(-margin);
  let squares = f64x2.splat(0);
  let above = squares;
  let below = squares;
  let squaredSteps = squares;
  let steps = squares;
  let lagged = squares;
  let triples = squares;
  // An even length starts with times 0 and 1, and an odd one with -1 and 0. Only that first pair needs the masks.
  let at = series - 8 * (length & 1);
  const isWithin = length & 1 ? i64x2(0, -1) : i64x2(-1, -1);
  const hasPrevious = length & 1 ? i64x2(0, 0) : i64x2(0, -1);
  let value = v128.load(at);
  let previous = v128.bitselect(v128.load(at - 8), value, hasPrevious);
  let centred = v128.and(f64x2.sub(value, centre), isWithin);
  let centredBefore = v128.and(f64x2.sub(previous, centre), hasPrevious);
  for (const end = series + 8 * length; ;) {
    const step = f64x2.sub(value, previous);
    squares = f64x2.add(squares, f64x2.mul(centred, centred));
    above = i64x2.add(above, f64x2.gt(centred, high));
    below = i64x2.add(below, f64x2.lt(centred, low));
    squaredSteps = f64x2.add(squaredSteps, f64x2.mul(step, step));
    steps = f64x2.add(steps, f64x2.abs(step));
    lagged = f64x2.add(lagged, f64x2.mul(centred, centredBefore));
    if ((at += 16) >= end) break;
    previous = v128.load(at - 8);
    const twoBefore = value;
    value = v128.load(at);
    triples = f64x2.add(triples, f64x2.mul(f64x2.mul(value, previous), twoBefore));
    centred = f64x2.sub(value, centre);
    centredBefore = f64x2.sub(previous, centre);
  }
  store<f64>(out, total(squares));
  store<f64>(out, countOf(above), 8);
  store<f64>(out, countOf(below), 16);
  store<f64>(out, total(squaredSteps), 24);
  store<f64>(out, total(steps), 32);
  store<f64>(out, total(lagged), 40);
  store<f64>(out, total(triples), 48);
}
