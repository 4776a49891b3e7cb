/** The commonest ways to write "no value", as they are usually spelled. */
export const NULL_WORDS = [
  "NA",
  "N/A",
  "#N/A",
  "NULL",
  "NaN",
  "None",
  "nil",
  "<NA>",
  "NaT",
  "\\N",
  "-",
  "--",
  "–",
  "—",
  ".",
];

export const BOOLEAN_WORDS = new Map([
  ...["yes", "y", "true", "t", "1", "1.0"].map((word) => [word, true] as const),
  ...["no", "n", "false", "f", "0", "0.0"].map((word) => [word, false] as const),
]);

const NULLS = new Set(["", ...NULL_WORDS.map((word) => word.toLowerCase())]);

export function meansNull(text: string): boolean {
  return text.length <= 4 && NULLS.has(text.toLowerCase());
}
