// AssemblyScript. The magnitudes of the Fourier transform of a real series of any length N = rows x columns.
//
// Time t is split as row x columns + column. The first step transforms each column by visiting only the values that
// are not zero, and the second joins the columns by Horner's rule. A complex number is a pair of doubles, real first.

/**
 * `times` (i32) and `values` (f64) are the `count` values that are not zero. `roots` holds exp(-2 pi i n / N) for n
 * up to 2N. `partial` is room for columns x (rows / 2 + 1) complex numbers. `out` gets N / 2 + 1 doubles.
 */
export function magnitudes(
  times: usize,
  values: usize,
  count: i32,
  rows: i32,
  columns: i32,
  roots: usize,
  partial: usize,
  out: usize,
): void {
  const stride = (<usize>(rows / 2 + 1)) << 4;
  memory.fill(partial, 0, stride * columns);
  for (let entry = 0; entry < count; entry++) {
    const time = load<i32>(times + ((<usize>entry) << 2));
    const column = time % columns;
    addWave(
      partial + stride * column,
      stride,
      v128.load64_splat(values + ((<usize>entry) << 3)),
      time - column,
      rows * columns,
      roots,
    );
  }
  for (let row = 0; row <= rows / 2; row++) {
    for (let frequency = row; frequency < rows * columns; frequency += 2 * rows) {
      joinColumns(partial + ((<usize>row) << 4), stride, rows, columns, frequency, roots, out);
    }
  }
}

/** Adds value x root^(step x n) to the nth number of a column. Even and odd n go apart, so neither waits for the other. */
function addWave(column: usize, bytes: usize, value: v128, step: i32, length: i32, roots: usize): void {
  const turn = (<usize>length) << 4;
  const doubleStep = (<usize>((2 * step) % length)) << 4;
  const end = column + bytes;
  let even: usize = 0;
  let odd = (<usize>step) << 4;
  let at = column;
  for (; at + 16 < end; at += 32) {
    v128.store(at, f64x2.add(v128.load(at), f64x2.mul(value, v128.load(roots + even))));
    v128.store(at, f64x2.add(v128.load(at, 16), f64x2.mul(value, v128.load(roots + odd))), 16);
    even += doubleStep;
    even -= turn & -(<usize>(even >= turn));
    odd += doubleStep;
    odd -= turn & -(<usize>(odd >= turn));
  }
  if (at < end) v128.store(at, f64x2.add(v128.load(at), f64x2.mul(value, v128.load(roots + even))));
}

/** The magnitudes at `frequency` and at `rows` above it, one in each lane. */
function joinColumns(
  row: usize,
  stride: usize,
  rows: i32,
  columns: i32,
  frequency: i32,
  roots: usize,
  out: usize,
): void {
  const first = v128.load(roots + ((<usize>frequency) << 4));
  const second = v128.load(roots + ((<usize>(frequency + rows)) << 4));
  const rootReal = v128.shuffle<f64>(first, second, 0, 2);
  const rootImaginary = v128.shuffle<f64>(first, second, 1, 3);
  let at = row + stride * (columns - 1);
  let real = v128.load64_splat(at);
  let imaginary = v128.load64_splat(at, 8);
  while (at !== row) {
    at -= stride;
    const turned = f64x2.sub(
      f64x2.add(v128.load64_splat(at), f64x2.mul(real, rootReal)),
      f64x2.mul(imaginary, rootImaginary),
    );
    imaginary = f64x2.add(
      f64x2.add(v128.load64_splat(at, 8), f64x2.mul(real, rootImaginary)),
      f64x2.mul(imaginary, rootReal),
    );
    real = turned;
  }
  const magnitude = f64x2.sqrt(f64x2.add(f64x2.mul(real, real), f64x2.mul(imaginary, imaginary)));
  store<f64>(out + mirrored(frequency, rows * columns), f64x2.extract_lane(magnitude, 0));
  store<f64>(out + mirrored(frequency + rows, rows * columns), f64x2.extract_lane(magnitude, 1));
}

/** The byte offset of a frequency in the one-sided spectrum: a real series has the same magnitude at N - n as at n. */
function mirrored(frequency: i32, length: i32): usize {
  return (<usize>min(frequency, abs(length - frequency))) << 3;
}
