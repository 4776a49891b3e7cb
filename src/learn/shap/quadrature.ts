/** The Gauss-Legendre rule on [0, 1], which is exact for polynomials of degree below twice its count. */
export function gaussLegendre(count: number): { point: number; weight: number }[] {
  return Array.from({ length: count }, (_, index) => {
    let root = Math.cos((Math.PI * (index + 0.75)) / (count + 0.5));
    for (let step = 0; step < 8; step++) {
      const { value, slope } = legendre(count, root);
      root -= value / slope;
    }
    return { point: (1 + root) / 2, weight: 1 / ((1 - root ** 2) * legendre(count, root).slope ** 2) };
  });
}

function legendre(degree: number, x: number): { value: number; slope: number } {
  let [before, value] = [1, x];
  for (let n = 2; n <= degree; n++) [before, value] = [value, ((2 * n - 1) * x * value - (n - 1) * before) / n];
  return { value, slope: (degree * (x * value - before)) / (x ** 2 - 1) };
}
