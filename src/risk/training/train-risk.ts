import { formatDay, type Day } from "../../common/calendar.js";
import { UserError } from "../../common/errors.js";
import { silently, type Progress } from "../../common/progress.js";
import { FEATURE_VERSION } from "../../features/catalogue.js";
import type { Basis } from "../../features/extractor.js";
import { isSimulated } from "../../fleet/vehicle.js";
import type { Feature } from "../../learn/dataset.js";
import { toOnnx } from "../../learn/onnx/write.js";
import type { FamiliesOf } from "../../learn/selection/families.js";
import { STATISTICS } from "../../learn/series/statistics.js";
import { trainModel } from "../../learn/train.js";
import { storeModel } from "../../models/registry.js";
import type { Store } from "../../store/store.js";
import { dayAfterNewestTrip } from "../../telemetry/list-trips.js";
import type { Labels, Recipe, RiskCard } from "../card.js";
import { candidate, staticCandidates } from "./candidates.js";
import { breakdownsOf, checkLatestPeriod, claimsPeriodOf, meanFrequencyOf, referenceOf } from "./checks.js";
import { REPORTING_DAYS } from "./coverage.js";
import { forwardCutOffs, sameWindowCutOff } from "./cut-offs.js";
import { insuredPeriods, outcomeOver } from "./insured-periods.js";
import { loadTable, outcomesOfRows, rowsOf, type Row } from "./training-table.js";

export interface RiskTraining {
  /** By default, the day after the newest trip. */
  asOf?: Day;
  recipe?: Recipe;
  labels?: Labels;
  seed?: number;
  threads?: number;
  progress?: Progress;
}

const SAME_WINDOW_OBJECTION =
  "its features and claims come from the same days, so it may only have learnt the gap that a crash leaves";

/** Trains, validates and stores a model. It is not promoted. */
export async function trainRisk(store: Store, training: RiskTraining): Promise<{ version: string; card: RiskCard }> {
  const { recipe = "pricing", labels = "forward", seed = 1, threads, progress = silently } = training;
  const basis: Basis = recipe === "pricing" ? "rates" : "totals";
  const asOf = training.asOf ?? (await dayAfterNewestTrip(store));
  if (asOf === null) throw new UserError("There are no trips to train on; import vehicles, trips and claims first.");

  progress("Finding the training rows", 0, 1);
  const periods = await insuredPeriods(store, asOf);
  const candidates = rowsOf(periods, (period) =>
    labels === "forward" ? forwardCutOffs(period) : sameWindowCutOff(period, asOf),
  );
  const features = staticCandidates(recipe);
  const { rows, columns } = await loadTable(
    store,
    candidates.filter(({ period, claims }) => outcomeOver(period, claims).years > 0),
    { names: features.map(({ name }) => name), basis, progress, stage: "Computing features" },
  );
  if (rows.length === 0) {
    throw new UserError(
      `No vehicle has a month of driving followed by a time whose claims are known (an extract's last ${REPORTING_DAYS} days ` +
        `before ${formatDay(asOf)} do not count); import the claims after the vehicles, or import a longer history.`,
    );
  }

  const families = dynamicFamilies(store, rows, { recipe, basis, progress });
  const data = { features, columns, ...outcomesOfRows(rows) };
  const trained = await trainModel(data, { recipe, seed, threads, progress, families, baselineFeature: "mileage" });
  const claimsPeriod = claimsPeriodOf(rows);
  const card: RiskCard = {
    kind: "risk",
    simulated: rows.some(({ period }) => isSimulated(period.vehicle)),
    auc: trained.report.auc,
    objections: [...(labels === "same-window" ? [SAME_WINDOW_OBJECTION] : []), ...trained.report.verdict.reasons],
    featureVersion: FEATURE_VERSION,
    ...{ recipe, labels, basis, seed },
    asOf: formatDay(asOf),
    claimsFrom: formatDay(claimsPeriod.from),
    claimsTo: formatDay(claimsPeriod.until - 1),
    meanFrequency: meanFrequencyOf(trained),
    report: trained.report,
    breakdowns: breakdownsOf(trained, rows),
    latestPeriod: labels === "forward" ? await checkLatestPeriod(trained, rows, threads) : null,
    reference: await referenceOf(store, trained.model, periods, asOf, { basis, progress }),
  };
  return { version: await storeModel(store, card, toOnnx(trained.model, card)), card };
}

/** The nine statistics of the daily series of the static features that were kept. */
function dynamicFamilies(
  store: Store,
  rows: readonly Row[],
  how: { recipe: Recipe; basis: Basis; progress: Progress },
): FamiliesOf {
  return async (kept: Feature[]) => {
    const families = STATISTICS.map((name) => ({
      name,
      features: kept.map((base) => candidate(`${base.name}__${name}`, how.recipe)),
    }));
    const names = families.flatMap(({ features }) => features.map(({ name }) => name));
    const { columns } = await loadTable(store, rows, {
      ...how,
      names,
      stage: "Computing dynamic features",
      keepAll: true,
    });
    return families.map((family, index) => ({
      ...family,
      columns: columns.slice(index * kept.length, (index + 1) * kept.length),
    }));
  };
}
