import { groupBy } from "../common/collections.js";
import { UserError } from "../common/errors.js";
import { Zone } from "../common/zone.js";
import { findVehicles, lockVehicles } from "../fleet/find-vehicles.js";
import { createVehicles } from "../fleet/save-vehicles.js";
import { blankVehicle, type Vehicle } from "../fleet/vehicle.js";
import type { Database, Store, Transaction } from "../store/store.js";
import { oldestPosition } from "../telemetry/retention.js";
import {
  Refusal,
  type Arrival,
  type IngestOptions,
  type InputRow,
  type Kind,
  type Screening,
  type Verdicts,
} from "./kind.js";
import { checkName, unknownZone } from "./sense-checks.js";

export interface Rejection extends Refusal {
  line: number;
}

/** What became of a batch of rows. Those not counted here were stored already. */
export class Outcome implements Verdicts {
  stored = 0;
  skipped = 0;
  readonly rejections: Rejection[] = [];

  constructor(readonly read: number) {}

  get unchanged(): number {
    return this.read - this.stored - this.skipped - this.rejections.length;
  }

  reject({ line }: InputRow, { reason, message }: Refusal): void {
    this.rejections.push({ line, reason, message });
  }

  skip(): void {
    this.skipped++;
  }
}

const UNHEARD: Verdicts = { reject: () => undefined, skip: () => undefined };

/** Ends a transaction without committing it. */
class Rehearsed extends Error {
  constructor(readonly outcome: Outcome) {
    super();
  }
}

export type Step = "check" | "commit" | "rehearse";

/** The one way in for rows of a kind, from files and from mutations. */
export class Pipeline<Row extends InputRow, Accepted> {
  private readonly options: IngestOptions;

  constructor(
    private readonly store: Store,
    private readonly kind: Kind<Row, Accepted>,
    options: IngestOptions,
  ) {
    const timeZone = options.timeZone === undefined ? undefined : Zone.spell(options.timeZone);
    if (timeZone === null) throw new UserError(unknownZone(options.timeZone!).message);
    this.options = { ...options, timeZone };
  }

  /** Finds the rows that would be rejected or skipped, with no lock and no write. */
  async check(rows: Row[]): Promise<Outcome> {
    const outcome = new Outcome(rows.length);
    const groups = readableByVehicle(rows, outcome);
    const known = await findVehicles(this.store, [...groups.keys()]);
    const screening = await this.screening(this.store);
    for (const [id, ofVehicle] of groups) this.screen(ofVehicle, known.get(id), outcome, screening);
    return outcome;
  }

  /** Stores the good rows, with all that depends on them, in one transaction. */
  commit(rows: Row[]): Promise<Outcome> {
    return this.store.transaction((transaction) => this.write(transaction, rows));
  }

  /** What `commit` would give. */
  rehearse(rows: Row[]): Promise<Outcome> {
    return this.store
      .transaction(async (transaction) => Promise.reject(new Rehearsed(await this.write(transaction, rows))))
      .catch((error: unknown) => {
        if (error instanceof Rehearsed) return error.outcome;
        throw error;
      });
  }

  private async write(transaction: Transaction, rows: Row[]): Promise<Outcome> {
    const outcome = new Outcome(rows.length);
    const groups = readableByVehicle(rows, outcome);
    const ids = [...groups.keys()];

    const known = await findVehicles(transaction, ids);
    const unknown = ids.filter((id) => !known.has(id));
    const beforeLocks = unknown.length > 0 ? await this.screening(transaction) : undefined;
    const blanks = unknown.flatMap(
      (id) => this.screen(groups.get(id)!, undefined, UNHEARD, beforeLocks!)?.vehicle ?? [],
    );
    const created = await createVehicles(transaction, blanks);
    const locked = await lockVehicles(transaction, [...known.keys(), ...blanks.map(({ id }) => id)]);
    const wasOneErased = locked.size < known.size + blanks.length;
    if (wasOneErased) return this.write(transaction, rows);
    // Read under the locks, so that positions cannot slip in behind the dropping of old ones.
    const screening = await this.screening(transaction);

    const arrivals: Arrival<Accepted>[] = [];
    const strangers: Row[] = [];
    for (const [id, ofVehicle] of groups) {
      const arrival = this.screen(ofVehicle, locked.get(id), outcome, screening);
      if (arrival) arrivals.push({ ...arrival, isNew: created.has(id) });
      else if (!locked.has(id)) for (const row of ofVehicle) if (!this.kind.refuseUnknown(row)) strangers.push(row);
    }
    if (arrivals.length + strangers.length > 0)
      outcome.stored = await this.kind.store(transaction, arrivals, strangers);
    return outcome;
  }

  private async screening(database: Database): Promise<Screening> {
    return { ...this.options, now: Date.now(), oldestPosition: await oldestPosition(database) };
  }

  /** An unknown vehicle that may be enrolled is screened as a blank one. Undefined if nothing was accepted. */
  private screen(
    rows: Row[],
    known: Vehicle | undefined,
    verdicts: Verdicts,
    screening: Screening,
  ): Omit<Arrival<Accepted>, "isNew"> | undefined {
    const { kind } = this;
    const zone = known?.timeZone ?? kind.zoneOfUnknown(rows, screening);
    if (zone === undefined) {
      for (const row of rows) {
        const refusal = kind.refuseUnknown(row);
        if (refusal) verdicts.reject(row, refusal);
        else verdicts.skip();
      }
      return undefined;
    }
    const vehicle = known ?? blankVehicle(rows[0].vehicleId, zone);
    const records = kind.screen(rows, vehicle, verdicts, screening);
    return records.length > 0 ? { vehicle, records } : undefined;
  }
}

function readableByVehicle<Row extends InputRow>(rows: Row[], verdicts: Verdicts): Map<string, Row[]> {
  for (const row of rows) if (row.fault) verdicts.reject(row, row.fault);
  const groups = groupBy(
    rows.filter(({ fault }) => !fault),
    ({ vehicleId }) => vehicleId,
  );
  for (const [id, ofVehicle] of groups) {
    const refusal = checkName("vehicle_id", id);
    if (!refusal) continue;
    for (const row of ofVehicle) verdicts.reject(row, refusal);
    groups.delete(id);
  }
  return groups;
}
