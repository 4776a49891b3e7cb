import { chunksOf } from "../../common/collections.js";
import type { ReadOptions } from "../../files/columns.js";
import { openRows, type RowSource } from "../../files/read-rows.js";
import { checkThenStore, type PassOptions } from "../../ingest/check-then-store.js";
import type { ImportReport } from "../../ingest/import-report.js";
import { Outcome, type Step } from "../../ingest/pipeline.js";
import type { Store } from "../../store/store.js";
import { COLUMNS, type SegmentRow } from "./columns.js";
import { screen } from "./screen.js";
import { amendSegments } from "./segment-table.js";

const ROWS_A_TRANSACTION = 2_000;

export function importSegments(
  store: Store,
  paths: readonly string[],
  options: ReadOptions & PassOptions = {},
): Promise<ImportReport> {
  async function* take(source: RowSource<SegmentRow>, step: Step): AsyncGenerator<Outcome> {
    for await (const rows of source.batches()) {
      const outcome = new Outcome(rows.length);
      const accepted = screen(rows, outcome);
      for (const some of step !== "check" ? chunksOf(accepted, ROWS_A_TRANSACTION) : []) {
        outcome.stored += await store.transaction((transaction) =>
          amendSegments(transaction, some, step === "rehearse"),
        );
      }
      yield outcome;
    }
  }
  return checkThenStore<SegmentRow>(paths, options, {
    open: (path) => openRows(path, COLUMNS, "road", options),
    take,
  });
}
