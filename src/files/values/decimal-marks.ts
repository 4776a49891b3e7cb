import { UserError } from "../../common/errors.js";
import type { Column, DecimalMark } from "../columns.js";
import { cite, type Sighting } from "../wording.js";
import { readNumber } from "./numbers.js";

const MARKS = ["point", "comma"] as const;

/** What one column's cells show about its decimal mark: 1.5 and 1,234,567 prove a point, and 1,234 proves nothing. */
export class MarkEvidence {
  readonly proofs = { point: 0, comma: 0 };
  /** The first cell that reads both ways, and the first such with a comma. */
  doubt?: Sighting;
  commaDoubt?: Sighting;
  private readonly isPlausible = { point: true, comma: true };

  constructor(private readonly range?: Column["range"]) {}

  see(text: string, line: number): void {
    if (!/[.,]/.test(text)) return;
    const readings = { point: readNumber(text, "point"), comma: readNumber(text, "comma") };
    if (readings.point === readings.comma) return;
    if (readings.comma === undefined) this.proofs.point++;
    else if (readings.point === undefined) this.proofs.comma++;
    else {
      this.doubt ??= { line, text };
      if (text.includes(",")) this.commaDoubt ??= { line, text };
      const [least, most] = this.range ?? [-Infinity, Infinity];
      for (const mark of MARKS) this.isPlausible[mark] &&= readings[mark]! >= least && readings[mark]! <= most;
    }
  }

  get proven(): DecimalMark | undefined {
    const { point, comma } = this.proofs;
    return point + comma === 0 ? undefined : point >= comma ? "point" : "comma";
  }

  get isMixed(): boolean {
    return this.proofs.point > 0 && this.proofs.comma > 0;
  }

  get plausible(): DecimalMark | undefined {
    return theOnly(MARKS.filter((mark) => this.isPlausible[mark]));
  }
}

/** The mark that a column proves, or else the one that all the file's other columns agree on. None if it has both. */
export function provenMark(column: MarkEvidence, all: MarkEvidence[]): DecimalMark | undefined {
  return column.isMixed ? undefined : (column.proven ?? theOnly(all.flatMap(({ proven }) => proven ?? [])));
}

/** A column's mark once all its cells have been seen. Refuses if a cell could still be a thousand times out. */
export function settleMark(
  file: { path: string; presumesPoint: boolean },
  column: MarkEvidence,
  all: MarkEvidence[],
): DecimalMark {
  const { doubt, commaDoubt } = column;
  if (!doubt) return column.proven ?? "point";
  const presumed = file.presumesPoint && !commaDoubt ? "point" : undefined;
  const mark = column.isMixed ? undefined : (provenMark(column, all) ?? presumed ?? column.plausible);
  if (mark) return mark;
  throw new UserError(
    `In ${file.path}, ${cite(commaDoubt ?? doubt)} could have decimals or thousands; pass --decimal point or --decimal comma.`,
  );
}

function theOnly<T>(values: T[]): T | undefined {
  return new Set(values).size === 1 ? values[0] : undefined;
}
