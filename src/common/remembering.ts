/** Runs `load` once for each key. A failure is not remembered. */
export function remembering<Key, Value>(load: (key: Key) => Promise<Value>): (key: Key) => Promise<Value> {
  const known = new Map<Key, Promise<Value>>();
  return (key) => {
    let value = known.get(key);
    if (!value) {
      known.set(key, (value = load(key)));
      value.catch(() => known.delete(key));
    }
    return value;
  };
}
