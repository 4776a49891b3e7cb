import { writeTable, type Cells, type OutputColumn } from "../files/write-table.js";
import type { Reason } from "./kind.js";
import type { Outcome, Rejection } from "./pipeline.js";

export interface ImportReport {
  read: number;
  stored: number;
  unchanged: number;
  skipped: number;
  rejected: number;
  /** How many rows were rejected under each code. */
  reasons: Partial<Record<Reason, number>>;
  files: { path: string; read: number; rejected: number; firstRejection?: Rejection }[];
}

export interface FileOutcome {
  path: string;
  outcome: Outcome;
}

const REJECTS_COLUMNS: OutputColumn[] = [
  { name: "file", type: "text" },
  { name: "line", type: "number" },
  { name: "reason", type: "text" },
  { name: "message", type: "text" },
];

/** Adds up the outcomes of an import, and writes its rejections as they come, since there may be millions. */
export async function tally(outcomes: AsyncIterable<FileOutcome>, rejectsPath?: string): Promise<ImportReport> {
  const report: ImportReport = { read: 0, stored: 0, unchanged: 0, skipped: 0, rejected: 0, reasons: {}, files: [] };
  async function* rejectedCells(): AsyncGenerator<Cells[]> {
    for await (const batch of outcomes) {
      add(report, batch);
      const rejections = batch.outcome.rejections.toSorted((a, b) => a.line - b.line);
      yield [
        rejections.map(() => batch.path),
        Float64Array.from(rejections, ({ line }) => line),
        rejections.map(({ reason }) => reason),
        rejections.map(({ message }) => message),
      ];
    }
  }
  if (rejectsPath) await writeTable(rejectsPath, REJECTS_COLUMNS, rejectedCells());
  else for await (const batch of outcomes) add(report, batch);
  return report;
}

function add(report: ImportReport, { path, outcome }: FileOutcome): void {
  if (report.files.at(-1)?.path !== path) report.files.push({ path, read: 0, rejected: 0 });
  const file = report.files[report.files.length - 1];
  for (const count of ["read", "stored", "unchanged", "skipped"] as const) report[count] += outcome[count];
  file.read += outcome.read;
  for (const rejection of outcome.rejections) {
    report.rejected++;
    file.rejected++;
    report.reasons[rejection.reason] = (report.reasons[rejection.reason] ?? 0) + 1;
    if (rejection.line < (file.firstRejection?.line ?? Infinity)) file.firstRejection = rejection;
  }
}
