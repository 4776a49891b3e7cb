export const LONGEST_ID = 200;

// Postgres cannot store a NUL or half a surrogate pair.
const UNPRINTABLE = /[\p{Cc}\p{Cs}]/u;

/** Whether users' text may serve as an id or a short name. */
export function isPlainName(text: string): boolean {
  return text.length <= LONGEST_ID && !UNPRINTABLE.test(text);
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}
