/**
 * A random 32-bit number that depends only on its two arguments (MurmurHash3's finaliser). Unlike a generator's
 * stream, it is the same whichever thread asks, in whatever order.
 */
export function hash(seed: number, key: number): number {
  let bits = Math.imul(seed, 0x2c1b3c6d) + Math.imul(key + 1, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/** From 0 up to, but not including, 1. */
export function uniform(seed: number, key: number): number {
  return hash(seed, key) / 2 ** 32;
}

/** A Poisson count with a mean of 1. */
export function poissonOfOne(seed: number, key: number): number {
  let count = 0;
  for (let chance = 1 / Math.E, left = uniform(seed, key); left >= chance; chance /= ++count) left -= chance;
  return count;
}
