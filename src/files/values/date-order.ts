import { UserError } from "../../common/errors.js";
import type { DateOrder } from "../columns.js";
import { cite, type Sighting } from "../wording.js";
import { splitDate } from "./dates.js";

/** What a file's dates show about their order: 26/8/2019 proves that the day comes first, and 1/2/2019 nothing. */
export class OrderEvidence {
  private dmy?: Sighting;
  private mdy?: Sighting;
  private doubt?: Sighting;
  private yearDoubt?: Sighting;

  see(text: string, line: number): void {
    const date = splitDate(text);
    if (!date) return;
    if (date.mayBeYearFirst) this.yearDoubt ??= { line, text };
    if (date.dmy === date.mdy) return;
    if (date.mdy === undefined) this.dmy ??= { line, text };
    else if (date.dmy === undefined) this.mdy ??= { line, text };
    else this.doubt ??= { line, text };
  }

  settle(path: string): DateOrder {
    const { dmy, mdy, doubt, yearDoubt } = this;
    const cure = "pass --date-order dmy or --date-order mdy";
    if (yearDoubt) {
      throw new UserError(
        `In ${path}, ${cite(yearDoubt)} could begin or end with its year; write years in full or, if they come last, ${cure}.`,
      );
    }
    if (dmy && mdy) {
      throw new UserError(
        `In ${path}, ${cite(dmy)} has the day first but ${cite(mdy)} the month; write them all one way, or ${cure}.`,
      );
    }
    if (doubt && !dmy && !mdy) {
      throw new UserError(`In ${path}, ${cite(doubt)} could have the day or the month first; ${cure}.`);
    }
    return mdy ? "mdy" : "dmy";
  }
}
