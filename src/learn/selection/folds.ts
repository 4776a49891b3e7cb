import type { Division } from "../boost/task.js";
import { concatenate, type Outcomes } from "../dataset.js";
import { hash } from "../random.js";

/** Deals whole groups into parts, in order of their claims and then at random, so that the parts' claims are alike. */
export function dealGroups(
  { claimed, group }: Pick<Outcomes, "claimed" | "group">,
  rows: Int32Array,
  parts: number,
  seed: number,
): Int32Array[] {
  const claims = new Map<number, number>();
  for (const row of rows) claims.set(group[row], (claims.get(group[row]) ?? 0) + claimed[row]);
  const deck = [...claims].map(([id, count]) => ({ id, count, luck: hash(seed, id) }));
  deck.sort((a, b) => b.count - a.count || a.luck - b.luck);
  const partOf = new Map(deck.map(({ id }, place) => [id, place % parts]));
  const dealt = Array.from({ length: parts }, (): number[] => []);
  for (const row of rows) dealt[partOf.get(group[row])!].push(row);
  return dealt.map((part) => Int32Array.from(part));
}

export function joinRows(parts: Int32Array[]): Int32Array {
  return concatenate(Int32Array, parts);
}

/** Tests on one part, and trains on the others. */
export function leaveOut(parts: Int32Array[], part: number): Division {
  return { train: joinRows(parts.toSpliced(part, 1)).sort(), test: parts[part] };
}
