import type { Instant } from "../common/calendar.js";
import type { Columns, Fault, ReadOptions } from "../files/columns.js";
import type { RowSource } from "../files/read-rows.js";
import type { Vehicle } from "../fleet/vehicle.js";
import type { Transaction } from "../store/store.js";

export type Reason =
  | Fault["reason"]
  | "UNKNOWN_VEHICLE"
  | "UNKNOWN_TIME_ZONE"
  | "NEEDS_CORRECT"
  | "END_BEFORE_START"
  | "TOO_LONG"
  | "IMPOSSIBLE_DISTANCE"
  | "IMPOSSIBLE_SPEED"
  | "IN_THE_FUTURE"
  | "TOO_OLD"
  | "BEFORE_ENROLMENT"
  | "AFTER_WITHDRAWAL"
  | "OFF_THE_GLOBE";

export class Refusal {
  constructor(
    readonly reason: Reason,
    readonly message: string,
  ) {}
}

/** What the rows of every kind have, from a file or from a mutation. */
export interface InputRow {
  /** The line of the file, or the place in the mutation's list. */
  line: number;
  vehicleId: string;
  fault?: Fault;
}

export interface IngestOptions {
  /** Enrols unknown vehicles in this zone. */
  timeZone?: string;
  /** Allows a change to a known enrolment's holder or start. */
  correct?: boolean;
}

/** The options, and the times that rows are judged against. */
export interface Screening extends IngestOptions {
  now: Instant;
  /** Positions from before this are not kept. */
  oldestPosition: Instant;
}

/** Where a kind reports the rows that it will not store. */
export interface Verdicts {
  reject(row: InputRow, refusal: Refusal): void;
  /** Nothing is wrong with the row, but it is of no use here. */
  skip(): void;
}

/** What was accepted for one vehicle, which is locked. */
export interface Arrival<Accepted> {
  vehicle: Vehicle;
  isNew: boolean;
  records: Accepted[];
}

/** One kind of input. Files and mutations both go through `screen` and then `store`. */
export interface Kind<Row extends InputRow, Accepted> {
  columns: Columns;
  /** Its name in `kinds/`, by which other threads load it, if a large file may be shared among them. */
  threadedAs?: string;
  /** For a kind whose files need more than their headers matched to `columns`. */
  open?(path: string, options: ReadOptions & IngestOptions): Promise<RowSource<Row>>;
  /** Gives a function that is shown each batch of an import before any is stored, and may refuse the import. */
  watch?(): (rows: Row[]) => void;
  /** The zone in which to enrol a vehicle that is not known; undefined if it is not to be. */
  zoneOfUnknown(rows: Row[], options: IngestOptions): string | undefined;
  /** What becomes of a row whose vehicle stays unknown; undefined to skip it. */
  refuseUnknown(row: Row): Refusal | undefined;
  /** Checks one vehicle's rows, and gives what is to be stored. It writes nothing. */
  screen(rows: Row[], vehicle: Vehicle, verdicts: Verdicts, screening: Screening): Accepted[];
  /** Gives how many rows changed what is stored. `strangers` are the rows skipped for their unknown vehicles. */
  store: (transaction: Transaction, arrivals: Arrival<Accepted>[], strangers: Row[]) => Promise<number>;
}

/** `screen`, for a kind whose rows are judged one by one. `judge` gives undefined to skip a row. */
export function rowByRow<Row extends InputRow, Accepted>(
  rows: Row[],
  verdicts: Verdicts,
  judge: (row: Row) => Accepted | Refusal | undefined,
): Accepted[] {
  const accepted: Accepted[] = [];
  for (const row of rows) {
    const verdict = judge(row);
    if (verdict instanceof Refusal) verdicts.reject(row, verdict);
    else if (verdict === undefined) verdicts.skip();
    else accepted.push(verdict);
  }
  return accepted;
}
