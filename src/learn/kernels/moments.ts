// AssemblyScript. The sums behind a series' statistics, two times at once.

function plusIf(sum: v128, term: v128, mask: v128): v128 {
  return f64x2.add(sum, v128.and(term, mask));
}

function storeTotal(at: usize, lanes: v128): void {
  store<f64>(at, f64x2.extract_lane(lanes, 0) + f64x2.extract_lane(lanes, 1));
}

/**
 * `series` is `length` doubles, with two zeros before them and one after. `out` gets seven doubles: the squares about the
 * mean, how many values are over `margin` above it and below it, and then, of neighbours, the squared steps, the steps,
 * the products about the mean and the products of three.
 */
export function moments(series: usize, length: i32, mean: f64, margin: f64, out: usize): void {
  const zero = f64x2.splat(0);
  const one = f64x2.splat(1);
  const centre = f64x2.splat(mean);
  let times = f64x2(0, 1);
  let squares = zero;
  let above = zero;
  let below = zero;
  let squaredSteps = zero;
  let steps = zero;
  let lagged = zero;
  let triples = zero;
  for (let at = series, end = series + usize(length) * 8; at < end; at += 16) {
    const isWithin = f64x2.lt(times, f64x2.splat(length));
    const hasPrevious = v128.and(isWithin, f64x2.gt(times, zero));
    const value = v128.load(at);
    const previous = v128.load(at - 8);
    const centred = v128.and(f64x2.sub(value, centre), isWithin);
    const step = v128.and(f64x2.sub(value, previous), hasPrevious);
    squares = f64x2.add(squares, f64x2.mul(centred, centred));
    above = plusIf(above, one, f64x2.gt(centred, f64x2.splat(margin)));
    below = plusIf(below, one, f64x2.lt(centred, f64x2.splat(-margin)));
    squaredSteps = f64x2.add(squaredSteps, f64x2.mul(step, step));
    steps = f64x2.add(steps, f64x2.abs(step));
    lagged = plusIf(lagged, f64x2.mul(centred, f64x2.sub(previous, centre)), hasPrevious);
    triples = f64x2.add(triples, f64x2.mul(f64x2.mul(value, previous), v128.load(at - 16)));
    times = f64x2.add(times, f64x2.splat(2));
  }
  storeTotal(out, squares);
  storeTotal(out + 8, above);
  storeTotal(out + 16, below);
  storeTotal(out + 24, squaredSteps);
  storeTotal(out + 32, steps);
  storeTotal(out + 40, lagged);
  storeTotal(out + 48, triples);
}
