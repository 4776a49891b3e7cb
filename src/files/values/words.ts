export const BOOLEAN_WORDS = new Map([
  ...["yes", "y", "true", "t", "1", "1.0"].map((word) => [word, true] as const),
  ...["no", "n", "false", "f", "0", "0.0"].map((word) => [word, false] as const),
]);

/** The commonest ways to write "no value". */
const NULLS = new Set(["", ..."na n/a #n/a null nan none nil <na> nat \\n - -- – — .".split(" ")]);

export function meansNull(text: string): boolean {
  return text.length <= 4 && NULLS.has(text.toLowerCase());
}
