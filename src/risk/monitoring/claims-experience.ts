import { formatDay, parseDay, type Day } from "../../common/calendar.js";
import type { Progress } from "../../common/progress.js";
import { sum } from "../../learn/arithmetic.js";
import type { ActualExpected } from "../../learn/report.js";
import { actualAgainstExpected, quantileBands } from "../../learn/validation/actual-expected.js";
import type { Store } from "../../store/store.js";
import type { RiskModel } from "../risk-model.js";
import { claimsPeriodOf, overExposure } from "../training/checks.js";
import { REPORTING_DAYS } from "../training/coverage.js";
import type { CutOff } from "../training/cut-offs.js";
import { insuredPeriods, outcomeOver } from "../training/insured-periods.js";
import { loadTable, outcomesOfRows, rowsOf } from "../training/training-table.js";

/** A row is a vehicle's quarter, which counts once however many claims it has, as in training. */
export interface ClaimsExperience {
  /** The first and last day of exposure, as YYYY-MM-DD. */
  from: string;
  to: string;
  vehicleYears: number;
  overall: ActualExpected;
  /** From 1, the lowest predicted risk. */
  fifths: ActualExpected[];
}

export type ClaimsFindings = { claims: ClaimsExperience; whyNoClaims: null } | { claims: null; whyNoClaims: string };

const QUARTER_DAYS = 91;

/** Actual against expected claims on the days after those that the model learnt from, as known on `asOf`. */
export async function claimsExperience(
  store: Store,
  { card, extractor, predictor }: RiskModel,
  asOf: Day,
  progress: Progress,
): Promise<ClaimsFindings> {
  const quarters = quartersBetween(parseDay(card.claimsTo)! + 1, asOf);
  const candidates = rowsOf(await insuredPeriods(store, asOf), (period) =>
    quarters.filter(({ claims }) => outcomeOver(period, claims).years > 0),
  );
  if (candidates.length === 0) {
    const whyNoClaims =
      `No claims after ${card.claimsTo}, the model's last day, are complete yet ` +
      `(an extract's last ${REPORTING_DAYS} days before ${formatDay(asOf)} do not count).`;
    return { claims: null, whyNoClaims };
  }
  const request = { names: [...extractor.names], basis: card.basis, progress, stage: "Comparing claims" };
  const { rows, columns } = await loadTable(store, candidates, request);
  if (rows.length === 0)
    return { claims: null, whyNoClaims: `No vehicle whose claims after ${card.claimsTo} are known could be rated.` };

  const annual = await predictor.predict(rowByRow(columns), rows.length);
  const outcomes = outcomesOfRows(rows);
  const expected = overExposure(annual, outcomes);
  const { from, until } = claimsPeriodOf(rows);
  const claims = {
    from: formatDay(from),
    to: formatDay(until - 1),
    vehicleYears: sum(outcomes.exposure),
    overall: actualAgainstExpected(expected, outcomes, new Int32Array(rows.length))[0],
    fifths: actualAgainstExpected(expected, outcomes, quantileBands(annual, 5)),
  };
  return { claims, whyNoClaims: null };
}

/** End to end, unlike training's years, so that no day counts twice. Each is rated on the driving before it. */
function quartersBetween(from: Day, until: Day): CutOff[] {
  const quarters: CutOff[] = [];
  for (let asOf = from; asOf < until; asOf += QUARTER_DAYS)
    quarters.push({ asOf, claims: { from: asOf, until: asOf + QUARTER_DAYS } });
  return quarters;
}

function rowByRow(columns: readonly Float32Array[]): Float32Array {
  const rows = new Float32Array(columns.length * (columns.at(0)?.length ?? 0));
  columns.forEach((values, column) => values.forEach((value, row) => (rows[row * columns.length + column] = value)));
  return rows;
}
