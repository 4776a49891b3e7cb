import { useLayoutEffect, useState } from "preact/hooks";

/** A value outside the tree of components, which redraws those that use it. */
export class SharedValue<Value> {
  private readonly listeners = new Set<() => void>();

  constructor(public value: Value) {}

  set(value: Value): void {
    this.value = value;
    for (const listener of this.listeners) listener();
  }

  listen(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}

export function useShared<Value>(shared: SharedValue<Value>): Value {
  const [, setSeen] = useState(shared.value);
  useLayoutEffect(() => shared.listen(() => setSeen(shared.value)), [shared]);
  return shared.value;
}
