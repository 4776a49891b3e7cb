import { DAY_MS, YEAR_DAYS, type Day } from "../../common/calendar.js";
import { groupBy, sumOf } from "../../common/collections.js";
import type { Vehicle } from "../../fleet/vehicle.js";
import { dateFrom, dayFrom } from "../../store/sql.js";
import type { Transaction } from "../../store/store.js";
import { prepareRecuts, recut } from "./recut.js";

/** A receiver whose count of weeks rolls over goes back 19.6 years, and a clock that is reset goes back to its making. */
const LONGEST_SILENCE_DAYS = 5 * YEAR_DAYS;

interface StoredDay {
  key: number;
  day: Day;
  bytes: number;
  isMisdated: boolean;
}

/**
 * Points are misdated if years of silence part them from at least as many later ones. They are kept, but give no trip
 * and no signal. That depends only on what is stored, so it comes out the same in any order of arrival.
 */
export async function setAsideMisdated(transaction: Transaction, vehicles: readonly Vehicle[]): Promise<void> {
  const { rows } = await transaction.sql.query<StoredDay>(
    `SELECT key, days.* FROM unnest($1::int[]) AS vehicle (key), LATERAL (
       SELECT ${dayFrom("day")} AS day, octet_length(points) AS bytes, is_misdated AS "isMisdated"
       FROM point_days WHERE vehicle_key = key ORDER BY point_days.day
     ) AS days WHERE (SELECT max(day) - min(day) FROM point_days WHERE vehicle_key = key) > $2`,
    [vehicles.map(({ key }) => key), LONGEST_SILENCE_DAYS],
  );
  for (const [key, days] of groupBy(rows, ({ key }) => key)) {
    // What this transaction has written so far is not in the vehicle's data version.
    const vehicle = { ...vehicles.find((vehicle) => vehicle.key === key)!, dataVersion: 1 };
    const firstTrue = firstTrueDay(days);
    const changing = days.filter(({ day, isMisdated }) => isMisdated !== day < firstTrue);
    if (changing.length === 0) continue;
    await transaction.sql.query(
      `UPDATE point_days SET is_misdated = NOT is_misdated
       WHERE vehicle_key = $1 AND day IN (SELECT ${dateFrom("number")} FROM unnest($2::int[]) AS number)`,
      [key, changing.map(({ day }) => day)],
    );
    for (const { day } of changing) {
      // A new point also cuts trips anew on the days beside its own.
      const span = { from: (day - 1) * DAY_MS, to: (day + 2) * DAY_MS };
      const [stored] = await prepareRecuts(transaction, [{ vehicle, span }]);
      await recut(transaction, [day < firstTrue ? { ...stored, points: [] } : stored]);
    }
  }
}

function firstTrueDay(days: readonly StoredDay[]): Day {
  let [first, laterBytes, earlierBytes] = [days[0].day, sumOf(days, ({ bytes }) => bytes), 0];
  days.forEach(({ day, bytes }, index) => {
    if (index > 0 && day - days[index - 1].day > LONGEST_SILENCE_DAYS && earlierBytes <= laterBytes) first = day;
    earlierBytes += bytes;
    laterBytes -= bytes;
  });
  return first;
}
