import type { Day, DayRange } from "../../common/calendar.js";
import type { Vehicle } from "../../fleet/vehicle.js";
import { BinaryCopy } from "../../store/binary-copy.js";
import { arrayOf, BinaryRows } from "../../store/binary-read.js";
import { columnsOf, dateFrom, dayFrom } from "../../store/sql.js";
import type { Database, Transaction } from "../../store/store.js";
import { BLOCK_DAYS, forEachCell, signalDays, Sum, type DayBlock } from "./cells.js";
import type { BlockChanges } from "./rebuild-blocks.js";

export interface VehicleDays extends DayRange {
  key: number;
}

function unnested(requests: readonly VehicleDays[]): string {
  const columns = columnsOf(requests, "key", "from", "until").map((column) => arrayOf(column, "int"));
  return `unnest(${columns.join()}) WITH ORDINALITY AS days (key, low, high, number)`;
}

const OF_REQUEST = `FROM day_blocks WHERE vehicle_key = key
  AND first_day > ${dateFrom("low")} - ${BLOCK_DAYS} AND first_day < ${dateFrom("high")} ORDER BY first_day`;

/** For each request, the blocks that hold any of its days, in order. */
export async function loadBlocks(
  database: Pick<Database, "sql">,
  requests: readonly VehicleDays[],
): Promise<DayBlock[][]> {
  const blocks = requests.map((): DayBlock[] => []);
  if (requests.length === 0) return blocks;
  const rows = await BinaryRows.of(
    database,
    `SELECT number::int - 1, block.*
     FROM ${unnested(requests)}, LATERAL (SELECT ${dayFrom("first_day")} AS day, signals, cells ${OF_REQUEST}) AS block`,
  );
  while (rows.next())
    blocks[rows.integer()].push({ firstDay: rows.integer(), signals: rows.integer(), cells: rows.binary() });
  return blocks;
}

/** For each request, those of its days on which the device gave any signal, in order. */
export async function loadSignalDays({ sql }: Database, requests: readonly VehicleDays[]): Promise<Day[][]> {
  if (requests.length === 0) return [];
  const { rows } = await sql.query<{ blocks: DayBlock[] | null }>(
    `SELECT (SELECT json_agg(block) FROM (SELECT ${dayFrom("first_day")} AS "firstDay", signals ${OF_REQUEST}) AS block) AS blocks
     FROM ${unnested(requests)} ORDER BY number`,
  );
  return requests.map(({ from, until }, index) =>
    signalDays(rows[index].blocks ?? []).filter((day) => from <= day && day < until),
  );
}

/** The sums that are also kept for each whole day, where plain SQL can read them. */
const PLAIN_TOTALS = { distance_km: Sum.km, driving_minutes: Sum.minutes, trip_count: Sum.trips };

function plainTotalsOf(block: DayBlock): Float64Array[] {
  const totals = new Float64Array(3 * BLOCK_DAYS);
  forEachCell(block, (day, _cell, sums) => {
    const offset = day - block.firstDay;
    totals[offset] += sums[PLAIN_TOTALS.distance_km];
    totals[BLOCK_DAYS + offset] += sums[PLAIN_TOTALS.driving_minutes];
    totals[2 * BLOCK_DAYS + offset] += sums[PLAIN_TOTALS.trip_count];
  });
  return [0, 1, 2].map((total) => totals.subarray(total * BLOCK_DAYS, (total + 1) * BLOCK_DAYS));
}

/** The keys of those vehicles whose plain totals are not the sums of their cells. */
export async function vehiclesWithWrongTotals({ sql }: Database, keys: readonly number[]): Promise<Set<number>> {
  const { rows } = await sql.query<DayBlock & { key: number; totals: number[] }>(
    `SELECT vehicle_key AS key, ${dayFrom("first_day")} AS "firstDay", signals, cells,
       ${Object.keys(PLAIN_TOTALS).join(" || ")} AS totals FROM day_blocks WHERE vehicle_key = ANY($1)`,
    [keys],
  );
  const isWrong = (row: (typeof rows)[number]): boolean =>
    plainTotalsOf(row).some((days, total) => days.some((value, day) => value !== row.totals[total * BLOCK_DAYS + day]));
  return new Set(rows.filter(isWrong).map(({ key }) => key));
}

export async function writeBlocks(
  transaction: Transaction,
  changes: readonly (BlockChanges & { key: number })[],
): Promise<void> {
  const removed = changes.flatMap(({ key, removedBlocks }) => removedBlocks.map(({ firstDay }) => ({ key, firstDay })));
  if (removed.length > 0) {
    await transaction.sql.query(
      `DELETE FROM day_blocks USING unnest($1::int[], $2::int[]) AS old (key, day)
       WHERE vehicle_key = key AND first_day = ${dateFrom("day")}`,
      columnsOf(removed, "key", "firstDay"),
    );
  }
  const copy = new BinaryCopy("day_blocks", [
    "vehicle_key",
    "first_day",
    "signals",
    "cells",
    ...Object.keys(PLAIN_TOTALS),
  ]);
  for (const { key, addedBlocks } of changes) {
    for (const block of addedBlocks) {
      copy.row().integer(key).day(block.firstDay).integer(block.signals).binary(block.cells);
      for (const totals of plainTotalsOf(block)) copy.floats(totals);
    }
  }
  await copy.send(transaction);
}

/** Moves each inferred start of an enrolment to the first day with any signal, unless that is a later owner's. */
export async function inferStarts({ sql }: Transaction, vehicles: readonly Vehicle[]): Promise<void> {
  const keys = vehicles.filter(({ enrolments }) => enrolments[0].startIsInferred).map(({ key }) => key);
  if (keys.length === 0) return;
  // signals & -signals keeps the lowest bit that is set.
  await sql.query(
    `UPDATE enrolments SET enrolled_on = (
       SELECT day FROM (
         SELECT least((
           SELECT first_day + round(ln(signals & -signals) / ln(2))::int FROM day_blocks
           WHERE vehicle_key = enrolments.vehicle_key ORDER BY first_day LIMIT 1
         ), (SELECT day FROM obd_drives WHERE vehicle_key = enrolments.vehicle_key ORDER BY started_at LIMIT 1)) AS day
       ) AS earliest WHERE day < ALL (
         SELECT later.enrolled_on FROM enrolments AS later
         WHERE later.vehicle_key = enrolments.vehicle_key AND later.ordinal > enrolments.ordinal
       )
     ) WHERE vehicle_key = ANY($1) AND start_is_inferred`,
    [keys],
  );
}
