import type { DecimalMark } from "../columns.js";

const SIGNED = /^([-+]?)\s*\p{Sc}?\s*([-+]?)([\d.,].*?)\s*\p{Sc}?$/u;
/** No one groups thousands before an exponent, so either mark is the decimal one. */
const SCIENTIFIC = /^(?=[.,]?\d)(\d*)(?:[.,](\d*))?e([-+]?0*\d{1,3})$/i;

/** Thousands come in threes (in India, twos and a last three), parted by the other mark, a space or an apostrophe. */
function grammar(decimal: string, group: string): RegExp {
  const grouped = `[1-9]\\d{0,2}(?:[${group} '’]\\d{3})+|[1-9]\\d?(?:,\\d\\d)+,\\d{3}`;
  return new RegExp(`^(?=.*\\d)(\\d*|${grouped})(?:[${decimal}](\\d*))?$`);
}

const GRAMMARS: Record<DecimalMark, RegExp> = { point: grammar(".", ","), comma: grammar(",", ".") };

/** The exact plain spelling of a number, such as "-1234.50"; undefined if the text is no number with that mark. */
export function plainDecimal(text: string, mark: DecimalMark): string | undefined {
  if (text.length > 400) return undefined;
  const ascii = /^-?[\d.,]+$/.test(text) ? text : withLeadingMinus(text.normalize("NFKC"));
  const [, before, after, digits] = SIGNED.exec(ascii) ?? [];
  if (digits === undefined || (before && after)) return undefined;
  const sign = before === "-" || after === "-" ? "-" : "";

  const scientific = SCIENTIFIC.exec(digits);
  if (scientific) return sign + shifted(scientific[1], scientific[2] ?? "", Number(scientific[3]));
  const parts = GRAMMARS[mark].exec(digits);
  return parts ? sign + joined(parts[1].replace(/\D/g, ""), parts[2] ?? "") : undefined;
}

export function readNumber(text: string, mark: DecimalMark): number | undefined {
  const value = Number(plainDecimal(text, mark));
  return Number.isFinite(value) ? value : undefined;
}

/** Accounts write a negative number as (12) or as 12-. */
function withLeadingMinus(text: string): string {
  return text.replace("−", "-").replace(/^\((.*)\)$|^(.*\d)-$/, "-$1$2");
}

function shifted(whole: string, fraction: string, exponent: number): string {
  const point = whole.length + exponent;
  const digits = "0".repeat(Math.max(0, -point)) + (whole + fraction).padEnd(point, "0");
  return joined(digits.slice(0, Math.max(0, point)), digits.slice(Math.max(0, point)));
}

function joined(whole: string, fraction: string): string {
  return (whole.replace(/^0+/, "") || "0") + (fraction && `.${fraction}`);
}
