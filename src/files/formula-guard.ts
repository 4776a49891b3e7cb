// Text that already looks guarded is guarded again, so that unguarding always gives the original back.
const FORMULA_START = /^'*[=+\-@\t\r]/;

/** Puts an apostrophe before text that a spreadsheet would run as a formula. */
export function guardFormula(text: string): string {
  return FORMULA_START.test(text) ? `'${text}` : text;
}

export function unguardFormula(text: string): string {
  return text.startsWith("'") && FORMULA_START.test(text) ? text.slice(1) : text;
}
