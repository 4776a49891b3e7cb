export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function* chunksOf<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

/** In order, each weighing `most` at most, unless it is a single item. */
export function* chunksByWeight<Item>(
  items: readonly Item[],
  most: number,
  weightOf: (item: Item, index: number) => number,
): Generator<Item[]> {
  const weights = items.map(weightOf);
  for (let start = 0, end = 0; start < items.length; start = end) {
    let weight = weights[end++];
    while (end < items.length && (weight += weights[end]) <= most) end++;
    yield items.slice(start, end);
  }
}

export function sumOf<Item>(items: Iterable<Item>, valueOf: (item: Item) => number): number {
  let sum = 0;
  for (const item of items) sum += valueOf(item);
  return sum;
}

/**
 * Results in the order of `items`, with up to `width` under way, of which a large one may count as several. On a failure
 * it waits for those before it throws.
 */
export async function* mapAhead<Item, Result>(
  items: AsyncIterable<Item> | Iterable<Item>,
  width: number,
  work: (item: Item) => Promise<Result>,
  weightOf: (item: Item) => number = () => 1,
): AsyncGenerator<Result> {
  const underWay: Promise<Result>[] = [];
  const weights: number[] = [];
  let load = 0;
  try {
    for await (const item of items) {
      const result = work(item);
      // Its failure is thrown when its turn comes, and must not count as unhandled until then.
      result.catch(() => undefined);
      underWay.push(result);
      weights.push(weightOf(item));
      for (load += weights.at(-1)!; load >= width; load -= weights.shift()!) yield await underWay.shift()!;
    }
    while (underWay.length > 0) yield await underWay.shift()!;
  } finally {
    await Promise.allSettled(underWay);
  }
}
