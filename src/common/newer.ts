/** The rule of every correction: a value that is absent (undefined) changes nothing, and an empty one (null) clears. */
export function newer<Value>(given: Value | null | undefined, stored: Value | null | undefined): Value | null {
  return given === undefined ? (stored ?? null) : given;
}
