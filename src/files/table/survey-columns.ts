import type { DecimalMark } from "../columns.js";
import type { Sheet } from "../formats/sheet.js";
import { type Spans, textAt } from "../formats/spans.js";
import { MarkEvidence, settleMark } from "../values/decimal-marks.js";
import { readNumber } from "../values/numbers.js";
import { plainNumber, plainPlaces } from "../values/plain.js";
import { meansNull } from "../values/words.js";
import type { ChosenColumn } from "./choose-columns.js";
import { columnBlocks, isStored } from "./column-blocks.js";

/** With this share of numbers among its filled cells, the rest of a column are strays and not categories. */
const NEARLY_ALL = 0.9;

/** Reads the whole file, to find each column's decimal mark. A column of text has none. */
export async function surveyColumns(
  sheet: Sheet,
  chosen: ChosenColumn[],
  stated: DecimalMark | undefined,
): Promise<(DecimalMark | undefined)[]> {
  const surveys = chosen.filter(({ type }) => type !== "text").map((column) => new Survey(column));
  const sources = surveys.map(({ column }) => column.source);
  for await (const { lines, columns } of sources.length > 0 ? columnBlocks(sheet, sources) : [])
    surveys.forEach((survey, index) => survey.see(columns[index], lines));

  const numeric = new Map(
    surveys.filter((survey) => survey.isNumeric).map(({ column, evidence }) => [column, evidence]),
  );
  const all = [...numeric.values()];
  return chosen.map((column) => {
    const evidence = numeric.get(column);
    return evidence && (sheet.isNumeric?.(column.source) ? "point" : (stated ?? settleMark(sheet, evidence, all)));
  });
}

class Survey {
  readonly evidence = new MarkEvidence();
  private numbers = 0;
  private others = 0;

  constructor(readonly column: ChosenColumn) {}

  get isNumeric(): boolean {
    const { column, numbers, others } = this;
    // In a short table, one stray is already a large share.
    return column.type === "numbers" || numbers >= NEARLY_ALL * (numbers + others) || (others === 1 && numbers > 2);
  }

  see(spans: Spans, lines: Float64Array): void {
    const { bytes, starts, ends } = spans;
    for (let row = 0; row < lines.length; row++) {
      if (isStored(spans, row)) this.numbers++;
      else if (starts[row] < ends[row] && !this.seePlain(bytes, starts[row], ends[row]))
        this.seeText(textAt(spans, row), lines[row]);
    }
  }

  /** False if the cell needs a closer look. */
  private seePlain(bytes: Buffer, start: number, end: number): boolean {
    const { proofs, doubt } = this.evidence;
    const size = Math.abs(plainNumber(bytes, start, end, "point"));
    const places = plainPlaces(bytes, start, end);
    const mayBeThousands = places === 3 && size >= 1 && size < 1000;
    if (Number.isNaN(size) || (mayBeThousands && !doubt)) return false;
    if (places > 0 && !mayBeThousands) proofs.point++;
    this.numbers++;
    return true;
  }

  private seeText(text: string, line: number): void {
    if (meansNull(text)) return;
    const mayBeNumber = !/^[a-z]/i.test(text);
    if (mayBeNumber && (readNumber(text, "point") ?? readNumber(text, "comma")) !== undefined) {
      this.numbers++;
      this.evidence.see(text, line);
    } else this.others++;
  }
}
