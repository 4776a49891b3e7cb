import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { mapAhead, sumOf } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { silently, type Progress } from "../common/progress.js";
import { counted } from "../common/text.js";
import type { ReadOptions } from "../files/columns.js";
import { openRows, type RowSource } from "../files/read-rows.js";
import type { Store } from "../store/store.js";
import { tally, type FileOutcome, type ImportReport } from "./import-report.js";
import type { IngestOptions, InputRow, Kind } from "./kind.js";
import { Pipeline, type Outcome, type Step } from "./pipeline.js";
import { inOrderForEachVehicle } from "./vehicle-order.js";
import { Threads } from "./threads.js";

export interface ImportOptions<Row = InputRow> extends IngestOptions, ReadOptions {
  /** The share of a file that may be rejected before nothing is stored. */
  maxRejected?: number;
  /** Where to write the rejected rows' lines and reasons. */
  rejects?: string;
  dryRun?: boolean;
  progress?: Progress;
  /** Shown each batch while the files are checked. */
  observe?: (rows: Row[], outcome: Outcome) => void;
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
/** One more than the cores, so that Postgres has work while we prepare the next batch. */
const WRITERS = Math.min(availableParallelism() + 1, 5);

/** Checks every file whole, then commits a range of vehicles at a time. An import that is killed can be run again. */
export async function importFiles<Row extends InputRow, Accepted>(
  store: Store,
  kind: Kind<Row, Accepted>,
  paths: readonly string[],
  options: ImportOptions<Row> = {},
): Promise<ImportReport> {
  const { progress = silently, maxRejected = DEFAULT_MAX_REJECTED } = options;
  if (options.rejects && paths.some((path) => resolve(path) === resolve(options.rejects!)))
    throw new UserError(`--rejects would overwrite ${options.rejects}, which is being imported; name another file.`);
  const pipeline = new Pipeline(store, kind, options);
  const sources: RowSource<Row>[] = [];
  const watch = kind.watch?.();

  const threads = options.observe ? undefined : await Threads.ifWorthwhile(store, kind, paths, options);

  function outcomesOf(source: RowSource<Row>, step: Step): AsyncIterable<Outcome> {
    if (threads && source.sorted) return threads.run(step, source.sorted);
    const work = async (rows: Row[]): Promise<Outcome> => {
      const outcome = await pipeline[step](rows);
      if (step === "check") for (const see of [watch, options.observe]) see?.(rows, outcome);
      return outcome;
    };
    const endsOf = (rows: Row[]): [string, string] => [rows[0].vehicleId, rows[rows.length - 1].vehicleId];
    return mapAhead(source.batches(), WRITERS, inOrderForEachVehicle(endsOf, work));
  }
  async function* pass(step: Step): AsyncGenerator<FileOutcome> {
    const total = sumOf(sources, ({ count }) => count);
    let done = 0;
    for (const [index, source] of sources.entries()) {
      for await (const outcome of outcomesOf(source, step)) {
        progress(STAGES[step], (done += outcome.read), total);
        yield { path: paths[index], outcome };
      }
    }
  }

  try {
    for (const path of paths) {
      progress("Reading", sources.length, paths.length);
      const opening = kind.open?.(path, options) ?? openRows(path, kind.columns, "vehicleId", options);
      sources.push((await opening) as RowSource<Row>);
    }
    refuseIfTooMany(await tally(pass("check"), options.rejects), maxRejected);
    return await tally(pass(options.dryRun ? "rehearse" : "commit"), options.rejects);
  } finally {
    await threads?.close();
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
