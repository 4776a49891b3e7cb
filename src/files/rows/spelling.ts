import type { DateOrder, DecimalMark, ReadOptions } from "../columns.js";
import type { Sheet } from "../formats/sheet.js";
import { OrderEvidence } from "../values/date-order.js";
import { MarkEvidence, provenMark, settleMark } from "../values/decimal-marks.js";
import { bareText, type Field, holdsNumbers } from "./fields.js";

/** How a file writes its dates, and each field its numbers. */
export interface Spelling {
  dateOrder: DateOrder;
  marks: DecimalMark[];
}

/** Learns a file's spelling from its rows, as far as the user has not stated it. */
export class SpellingSurvey {
  private readonly order = new OrderEvidence();
  private readonly evidence: MarkEvidence[];
  private readonly stated: (DecimalMark | undefined)[];
  private marks: (DecimalMark | undefined)[];

  constructor(
    private readonly sheet: Sheet,
    private readonly fields: Field[],
    private readonly options: ReadOptions,
  ) {
    this.evidence = fields.map(
      ({ range, factor }) => new MarkEvidence(range && [range[0] / factor, range[1] / factor]),
    );
    this.stated = fields.map(({ sources }) =>
      sources.length === 1 && sheet.isNumeric?.(sources[0]) ? "point" : options.decimal,
    );
    this.marks = this.stated;
  }

  see(line: number, texts: (string | null)[]): void {
    this.fields.forEach((field, index) => {
      const text = texts[index] && bareText(field, texts[index]);
      if (!text) return;
      if (holdsNumbers(field) && !this.stated[index]) this.evidence[index].see(text, line);
      else if ((field.type === "date" || field.type === "time") && !this.options.dateOrder) this.order.see(text, line);
    });
  }

  /** Fixes the marks that the rows seen so far prove. A later number with the other mark is a fault in its row. */
  fixProvenMarks(): (DecimalMark | undefined)[] {
    this.marks = this.stated.map((mark, index) => mark ?? provenMark(this.evidence[index], this.evidence));
    return this.marks;
  }

  /** Refuses a file that is still ambiguous. */
  settle(): Spelling {
    const settled = this.stated.map(
      (mark, index) => mark ?? settleMark(this.sheet, this.evidence[index], this.evidence),
    );
    return {
      dateOrder: this.options.dateOrder ?? this.order.settle(this.sheet.path),
      marks: settled.map((mark, index) => this.marks[index] ?? mark),
    };
  }
}
