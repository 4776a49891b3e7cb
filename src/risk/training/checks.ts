// What a risk model's card says beyond the booster's own report.
import { dateOf, formatDay, type Day, type DayRange } from "../../common/calendar.js";
import { sumOf } from "../../common/collections.js";
import { UserError } from "../../common/errors.js";
import type { Progress } from "../../common/progress.js";
import type { Basis } from "../../features/extractor.js";
import { everyVehicle } from "../../fleet/find-vehicles.js";
import { enrolmentOn } from "../../fleet/vehicle.js";
import { indexesUpTo, outcomesOf, type Outcomes } from "../../learn/dataset.js";
import { frequencyOf, probabilityOver, sigmoid } from "../../learn/exposure.js";
import { logOddsOf, type CalibratedModel } from "../../learn/model.js";
import type { ActualExpected } from "../../learn/report.js";
import { refit, type Trained } from "../../learn/train.js";
import { actualAgainstExpected } from "../../learn/validation/actual-expected.js";
import { metricsOf } from "../../learn/validation/metrics.js";
import { annualAuc } from "../../learn/validation/ranking.js";
import type { Store } from "../../store/store.js";
import { NO_VEHICLE_TYPE, type LatestPeriodCheck, type RiskCard } from "../card.js";
import { histogramOf, type Histogram } from "../drift.js";
import { within } from "./coverage.js";
import { yearFrom } from "./cut-offs.js";
import type { InsuredPeriod } from "./insured-periods.js";
import { loadTable, outcomesOfRows, rowsOf, type Row, type Table } from "./training-table.js";

const HISTORY_BANDS: [shorterThan: number, name: string][] = [
  [91, "1 to 3 months"],
  [183, "3 to 6 months"],
  [365, "6 to 12 months"],
  [Infinity, "over 12 months"],
];
const LATEST_SHARE = 0.3;
const REFERENCE_VEHICLES = 10_000;

export function claimsPeriodOf(rows: readonly Row[]): DayRange {
  const period = { from: Infinity, until: -Infinity };
  for (const { from, until } of rows.flatMap(({ period, claims }) => within(period.exposed, claims))) {
    period.from = Math.min(period.from, from);
    period.until = Math.max(period.until, until);
  }
  return period;
}

/** The rows' exposures differ only by where their cut-offs fell, which must not pass for skill. */
export function aucOf({ heldOut, inputs }: Trained): number | null {
  const auc = annualAuc(heldOut.annualProbability, outcomesOf(inputs, heldOut.rows));
  return Number.isNaN(auc) ? null : auc;
}

export function meanFrequencyOf({ heldOut }: Trained): number {
  return sumOf(heldOut.annualProbability, frequencyOf) / heldOut.rows.length;
}

export function overExposure(annualProbability: Float64Array, { exposure }: Outcomes): Float64Array {
  return annualProbability.map((probability, row) => probabilityOver(probability, exposure[row]));
}

export function breakdownsOf({ heldOut, inputs }: Trained, rows: Table["rows"]): RiskCard["breakdowns"] {
  const outcomes = outcomesOf(inputs, heldOut.rows);
  const probability = overExposure(heldOut.annualProbability, outcomes);
  const by = (bandOf: (row: Table["rows"][number]) => string): ActualExpected<string>[] =>
    actualAgainstExpected(
      probability,
      outcomes,
      Array.from(heldOut.rows, (row) => bandOf(rows[row])),
    );
  return {
    history: by(({ observedDays }) => HISTORY_BANDS.find(([limit]) => observedDays < limit)![1]),
    vehicleType: by(({ period }) => period.vehicle.vehicleType ?? NO_VEHICLE_TYPE),
    quarter: by(({ asOf }) => `${dateOf(asOf).getUTCFullYear()} Q${Math.floor(dateOf(asOf).getUTCMonth() / 3) + 1}`),
  };
}

export async function checkLatestPeriod(
  trained: Trained,
  rows: readonly Row[],
  threads?: number,
): Promise<LatestPeriodCheck | null> {
  const whole = claimsPeriodOf(rows);
  const from = Math.round(whole.until - LATEST_SHARE * (whole.until - whole.from));
  // An earlier row's year would run into the latest period, so it is cut short there.
  const cut = rows.map((row) =>
    row.asOf < from ? { ...row, claims: { from: row.asOf, until: Math.min(from, row.claims.until) } } : row,
  );
  const outcomes = outcomesOfRows(cut);
  const usable = indexesUpTo(rows.length).filter((row) => outcomes.exposure[row] > 0);
  const division = {
    train: usable.filter((row) => rows[row].asOf < from),
    test: usable.filter((row) => rows[row].asOf >= from),
  };
  const latest = outcomesOf(outcomes, division.test);
  if (!latest.claimed.includes(1)) return null;

  try {
    // Rows with no exposure take no part, but a dataset may not hold any.
    const data = { ...trained.inputs, ...outcomes, exposure: outcomes.exposure.map((years) => years || 1) };
    const { annualProbability } = await refit(data, trained.report.settings, { ...division, threads });
    const probability = overExposure(annualProbability, latest);
    const [claims] = actualAgainstExpected(
      probability,
      latest,
      Array.from(probability, () => "latest"),
    );
    const [auc, flatAuc] = [probability, latest.exposure].map(
      (ranking) => metricsOf(ranking, latest, trained.report.prior).auc,
    );
    return { from: formatDay(from), auc, flatAuc, claims };
  } catch (error) {
    const hasTooFewClaims = error instanceof UserError;
    if (hasTooFewClaims) return null;
    throw error;
  }
}

/** The book as it stood at training, not the training rows, whose histories are shorter on purpose. */
export async function referenceOf(
  store: Store,
  model: CalibratedModel,
  asOf: Day,
  how: { basis: Basis; progress: Progress },
): Promise<Histogram[]> {
  // Recent joiners too, who have no claims to learn from yet, or a growing book would seem to drift.
  const enrolled: InsuredPeriod[] = [];
  for await (const vehicles of everyVehicle(store, 1_000)) {
    for (const vehicle of vehicles) {
      const enrolment = enrolmentOn(vehicle, asOf);
      if (enrolment)
        enrolled.push({ vehicle, enrolment, firstSignal: asOf, exposed: [], claimDays: [], claimAmounts: [] });
    }
  }
  const sample = enrolled.filter((_, index) => index % Math.ceil(enrolled.length / REFERENCE_VEHICLES) === 0);
  const names = model.features.map(({ name }) => name);
  const { rows, columns } = await loadTable(
    store,
    rowsOf(sample, () => [yearFrom(asOf)]),
    { ...how, names, stage: "Describing the book" },
  );
  const probabilities = rows.map((_, row) =>
    sigmoid(
      logOddsOf(
        model,
        columns.map((column) => column[row]),
      ),
    ),
  );
  return [
    histogramOf("probability", probabilities),
    ...names.map((name, column) => histogramOf(name, columns[column])),
  ];
}
