import { formatDay, type Day } from "../../common/calendar.js";
import { UserError } from "../../common/errors.js";
import { silently, type Progress } from "../../common/progress.js";
import { FEATURE_VERSION } from "../../features/catalogue.js";
import type { Basis } from "../../features/extractor.js";
import { isSimulated } from "../../fleet/vehicle.js";
import { toOnnx } from "../../learn/onnx/write.js";
import type { FamiliesOf } from "../../learn/selection/families.js";
import { trainModel } from "../../learn/train.js";
import { storeModel } from "../../models/registry.js";
import type { Store } from "../../store/store.js";
import { hasHarshEvents } from "../../telemetry/events/load-event-days.js";
import { dayAfterNewestTrip } from "../../telemetry/list-trips.js";
import type { Labels, Recipe, RiskCard } from "../card.js";
import { allowedBy, type FeatureRule } from "../feature-rule.js";
import { heldOutPassThrough } from "./held-out-pass-through.js";
import { baseCandidates, familyCandidates } from "./candidates.js";
import { aucOf, breakdownsOf, checkLatestPeriod, claimsPeriodOf, meanFrequencyOf, referenceOf } from "./checks.js";
import { REPORTING_DAYS } from "./coverage.js";
import { forwardCutOffs, sameWindowCutOff } from "./cut-offs.js";
import { insuredPeriods, outcomeOver } from "./insured-periods.js";
import { loadTable, outcomesOfRows, rowsOf, type Row } from "./training-table.js";

export interface RiskTraining extends FeatureRule {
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
  // The paper's design takes a silent day for one with no driving, which is how a crash's gap gets into its features.
  const basis: Basis = recipe === "pricing" && labels === "forward" ? "rates" : "totals";
  const isAllowed = allowedBy(training);
  const asOf = training.asOf ?? (await dayAfterNewestTrip(store));
  if (asOf === null) throw new UserError("There are no trips to train on; import vehicles, trips and claims first.");

  progress("Finding the training rows", 0, 1);
  const periods = await insuredPeriods(store, asOf);
  const candidates = rowsOf(periods, (period) =>
    labels === "forward" ? forwardCutOffs(period) : sameWindowCutOff(period, asOf),
  );
  const features = baseCandidates(recipe, await hasHarshEvents(store)).filter(({ name }) => isAllowed(name));
  if (features.length === 0) throw new UserError("No feature is left to start from; allow one such as mileage.");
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

  const families = familiesOf(store, rows, { recipe, basis, progress, isAllowed });
  const data = { features, columns, ...outcomesOfRows(rows) };
  const trained = await trainModel(data, { recipe, seed, threads, progress, families, baselineFeature: "mileage" });
  const claimsPeriod = claimsPeriodOf(rows);
  const card: RiskCard = {
    kind: "risk",
    simulated: rows.some(({ period }) => isSimulated(period.vehicle)),
    auc: aucOf(trained),
    objections: [...(labels === "same-window" ? [SAME_WINDOW_OBJECTION] : []), ...trained.report.verdict.reasons],
    featureVersion: FEATURE_VERSION,
    ...{ recipe, labels, basis, seed },
    asOf: formatDay(asOf),
    claimsFrom: formatDay(claimsPeriod.from),
    claimsTo: formatDay(claimsPeriod.until - 1),
    meanFrequency: meanFrequencyOf(trained),
    supportedPassThrough: heldOutPassThrough(trained, rows),
    report: trained.report,
    breakdowns: breakdownsOf(trained, rows),
    latestPeriod: labels === "forward" ? await checkLatestPeriod(trained, rows, threads) : null,
    reference: await referenceOf(store, trained.model, asOf, { basis, progress }),
  };
  return { version: await storeModel(store, card, toOnnx(trained.model, card)), card };
}

/** Computed only once the base features are chosen, since all 1,640 columns would not fit in memory. */
function familiesOf(
  store: Store,
  rows: readonly Row[],
  how: { recipe: Recipe; basis: Basis; progress: Progress; isAllowed: (name: string) => boolean },
): FamiliesOf {
  return async (kept) => {
    const families = familyCandidates(kept, how.recipe)
      .map(({ name, features }) => ({ name, features: features.filter(({ name }) => how.isAllowed(name)) }))
      .filter(({ features }) => features.length > 0);
    if (families.length === 0) return [];
    const names = families.flatMap(({ features }) => features.map(({ name }) => name));
    const { columns } = await loadTable(store, rows, {
      ...how,
      names,
      stage: "Computing more features",
      keepAll: true,
    });
    return families.map((family) => ({ ...family, columns: columns.splice(0, family.features.length) }));
  };
}
