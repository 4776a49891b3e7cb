import { resolve } from "node:path";
import { sumOf } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { silently, type Progress } from "../common/progress.js";
import { counted } from "../common/text.js";
import type { RowSource } from "../files/read-rows.js";
import { tally, type FileOutcome, type ImportReport } from "./import-report.js";
import type { Outcome, Step } from "./pipeline.js";

export interface PassOptions {
  /** The share of a file that may be rejected before nothing is stored. */
  maxRejected?: number;
  /** Where to write the rejected rows' lines and reasons. */
  rejects?: string;
  dryRun?: boolean;
  progress?: Progress;
}

export interface Opened<Row> extends RowSource<Row> {
  /** Where rows were checked as the file was read, the most that can be rejected. */
  mostRejected?: number;
}

/** What an import does with its rows, whether they are vehicles' or not. */
export interface Importer<Row> {
  open(path: string): Promise<Opened<Row>>;
  take(source: RowSource<Row>, step: Step): AsyncIterable<Outcome>;
}

/** The refusal of a file with too many bad rows. */
export class TooManyRejected extends UserError {
  constructor(
    message: string,
    readonly report: ImportReport,
  ) {
    super(message);
  }
}

const STAGES = { check: "Checking", commit: "Storing", rehearse: "Rehearsing" };
const DEFAULT_MAX_REJECTED = 0.05;

/** Checks every file whole before it stores any. An import that is killed can be run again. */
export async function checkThenStore<Row>(
  paths: readonly string[],
  { progress = silently, maxRejected = DEFAULT_MAX_REJECTED, rejects, dryRun }: PassOptions,
  importer: Importer<Row>,
): Promise<ImportReport> {
  if (rejects && paths.some((path) => resolve(path) === resolve(rejects)))
    throw new UserError(`--rejects would overwrite ${rejects}, which is being imported; name another file.`);
  const sources: Opened<Row>[] = [];

  async function* pass(step: Step): AsyncGenerator<FileOutcome> {
    const total = sumOf(sources, ({ count }) => count);
    let done = 0;
    for (const [index, source] of sources.entries()) {
      for await (const outcome of importer.take(source, step)) {
        progress(STAGES[step], (done += outcome.read), total);
        yield { path: paths[index], outcome };
      }
    }
  }

  try {
    for (const path of paths) {
      progress("Reading", sources.length, paths.length);
      sources.push(await importer.open(path));
    }
    const isInDoubt = sources.some(({ count, mostRejected = Infinity }) => mostRejected / count > maxRejected);
    if (isInDoubt) refuseIfTooMany(await tally(pass("check"), rejects), maxRejected);
    return await tally(pass(dryRun ? "rehearse" : "commit"), rejects);
  } finally {
    for (const source of sources) await source.close();
  }
}

function refuseIfTooMany(report: ImportReport, maxRejected: number): void {
  const file = report.files.find(({ read, rejected }) => rejected / read > maxRejected);
  if (!file) return;
  const { line, reason, message } = file.firstRejection!;
  throw new TooManyRejected(
    `Nothing was stored, as ${file.rejected.toLocaleString("en")} of the ${counted(file.read, "row")} of ${file.path} ` +
      `would be rejected (line ${line}, ${reason}: ${message.replace(/\.$/, "")}); ` +
      `list them with --rejects FILE, or allow more than ${+(maxRejected * 100).toFixed(4)}% with --max-rejected.`,
    { ...report, unchanged: 0 },
  );
}
