// AssemblyScript. The spectral centroid of a real series of any length N = rows x columns.
//
// Time t is split as row x columns + column. The first step transforms each column, passing over the rows that are zero,
// and the second joins the columns. Both fold their input in half, since places n and -n share a cosine and a sine.
// Frequencies go two at a time, as a pair: two real parts and then two imaginary parts, 32 bytes in all.
// series/spectrum-plan.ts makes the tables.

function plusTimes(sum: v128, a: v128, b: v128): v128 {
  return f64x2.add(sum, f64x2.mul(a, b));
}

/** Lists a column's folded rows that are not zero, 24 bytes each: its wave's address, and its values' sum and difference. */
function fold(column: usize, rows: usize, rowBytes: usize, waves: usize, waveBytes: usize, list: usize): usize {
  for (let low = column, high = column + rows * rowBytes; low <= high; low += rowBytes, high -= rowBytes) {
    const sum = load<f64>(low) + load<f64>(high);
    store<usize>(list, waves);
    store<f64>(list, sum, 8);
    store<f64>(list, load<f64>(low) - load<f64>(high), 16);
    // No value is negative, so a sum of zero is of two zeros.
    list += 24 & -usize(sum !== 0);
    waves += waveBytes;
  }
  // The list is taken four at a time, and these add nothing.
  for (let at = list; at < list + 72; at += 24) {
    store<usize>(at, waves - waveBytes);
    v128.store(at, f64x2.splat(0), 8);
  }
  return list;
}

/** Adds the real parts (`part` 0) or the imaginary parts (1) of four listed rows' waves to a column's spectrum. */
function addWaves(spectrum: usize, bytes: usize, list: usize, part: usize): void {
  const weights = list + 8 + 8 * part;
  const a = v128.load64_splat(weights);
  const b = v128.load64_splat(weights, 24);
  const c = v128.load64_splat(weights, 48);
  const d = v128.load64_splat(weights, 72);
  const waveA = load<usize>(list);
  const waveB = load<usize>(list, 24);
  const waveC = load<usize>(list, 48);
  const waveD = load<usize>(list, 72);
  for (let at = part * 16; at < bytes; at += 32) {
    const first = plusTimes(f64x2.mul(a, v128.load(waveA + at)), b, v128.load(waveB + at));
    const second = plusTimes(f64x2.mul(c, v128.load(waveC + at)), d, v128.load(waveD + at));
    v128.store(spectrum + at, f64x2.add(v128.load(spectrum + at), f64x2.add(first, second)));
  }
}

/** `series` has N doubles and then a row of zeros. `spectra` gets `bytes` of pairs for each column, as one wave has. */
export function transformColumns(
  series: usize,
  rows: usize,
  columns: usize,
  waves: usize,
  bytes: usize,
  work: usize,
  spectra: usize,
): void {
  for (let at = spectra, end = spectra + columns * bytes; at < end; at += 16) v128.store(at, f64x2.splat(0));
  for (let column: usize = 0; column < columns; column++, spectra += bytes) {
    const end = fold(series + 8 * column, rows, 8 * columns, waves, bytes, work);
    for (let list = work; list < end; list += 96) {
      addWaves(spectra, bytes, list, 0);
      addWaves(spectra, bytes, list, 1);
    }
  }
}

function realOf(a: usize, b: usize): v128 {
  return f64x2.sub(f64x2.mul(v128.load(a), v128.load(b)), f64x2.mul(v128.load(a, 16), v128.load(b, 16)));
}

function imaginaryOf(a: usize, b: usize): v128 {
  return plusTimes(f64x2.mul(v128.load(a), v128.load(b, 16)), v128.load(a, 16), v128.load(b));
}

/** Turns one pair of each column by its twiddle, and leaves each folded column's sum and difference, two pairs, in `work`. */
function turnAndFold(spectra: usize, twiddles: usize, columns: usize, bytes: usize, work: usize): void {
  for (let column: usize = 0; column * 2 <= columns; column++, work += 64) {
    const low = column * bytes;
    const high = column ? (columns - column) * bytes : 0;
    const real = realOf(spectra + low, twiddles + low);
    const imaginary = imaginaryOf(spectra + low, twiddles + low);
    const otherReal = realOf(spectra + high, twiddles + high);
    const otherImaginary = imaginaryOf(spectra + high, twiddles + high);
    v128.store(work, f64x2.add(real, otherReal));
    v128.store(work, f64x2.add(imaginary, otherImaginary), 16);
    v128.store(work, f64x2.sub(real, otherReal), 32);
    v128.store(work, f64x2.sub(imaginary, otherImaginary), 48);
  }
}

function magnitudeOf(real: v128, imaginary: v128): v128 {
  return f64x2.sqrt(plusTimes(f64x2.mul(real, real), imaginary, imaginary));
}

/**
 * Joins the columns' spectra, and gives the mean frequency by magnitude. `turns` has a cosine and a sine for each folded
 * output and column. `places` has, for each pair and each output and its mirror, two counts (0 or 1) and two frequencies.
 */
export function centroid(
  spectra: usize,
  columns: usize,
  bytes: usize,
  twiddles: usize,
  turns: usize,
  places: usize,
  work: usize,
): f64 {
  const workEnd = work + 64 * (columns / 2 + 1);
  let total = f64x2.splat(0);
  let weighted = f64x2.splat(0);
  for (let pair: usize = 0; pair < bytes; pair += 32) {
    turnAndFold(spectra + pair, twiddles + pair, columns, bytes, work);
    for (let output: usize = 0, turn = turns; output * 2 <= columns; output++, places += 64) {
      let evenReal = f64x2.splat(0);
      let evenImaginary = evenReal;
      let oddReal = evenReal;
      let oddImaginary = evenReal;
      for (let at = work; at < workEnd; at += 64, turn += 16) {
        const cosine = v128.load64_splat(turn);
        const sine = v128.load64_splat(turn, 8);
        evenReal = plusTimes(evenReal, cosine, v128.load(at));
        evenImaginary = plusTimes(evenImaginary, cosine, v128.load(at, 16));
        oddImaginary = plusTimes(oddImaginary, sine, v128.load(at, 32));
        oddReal = plusTimes(oddReal, sine, v128.load(at, 48));
      }
      const ahead = magnitudeOf(f64x2.sub(evenReal, oddReal), f64x2.add(evenImaginary, oddImaginary));
      const behind = magnitudeOf(f64x2.add(evenReal, oddReal), f64x2.sub(evenImaginary, oddImaginary));
      total = plusTimes(plusTimes(total, ahead, v128.load(places)), behind, v128.load(places, 32));
      weighted = plusTimes(plusTimes(weighted, ahead, v128.load(places, 16)), behind, v128.load(places, 48));
    }
  }
  return (
    (f64x2.extract_lane(weighted, 0) + f64x2.extract_lane(weighted, 1)) /
    (f64x2.extract_lane(total, 0) + f64x2.extract_lane(total, 1))
  );
}
