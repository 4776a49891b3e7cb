import { formatDay, utcDayOf, type Day } from "../common/calendar.js";
import { UserError } from "../common/errors.js";
import { Problem } from "../common/problem.js";
import { silently, type Progress } from "../common/progress.js";
import { rateBook } from "../pricing/rate-book.js";
import { Schedule } from "../pricing/schedule.js";
import { assess } from "../risk/assess.js";
import { claimsExperience } from "../risk/monitoring/claims-experience.js";
import { DriftMeter, worstLevel } from "../risk/monitoring/measure-drift.js";
import type { Observation } from "../risk/monitoring/reports.js";
import type { Store } from "../store/store.js";

/** Measures the drift and the claims experience of the model in use. `asOf` is today in UTC by default. */
export async function monitor(store: Store, options: { asOf?: Day; progress?: Progress }): Promise<Observation> {
  const today = utcDayOf(Date.now());
  const { asOf = today, progress = silently } = options;
  // It would stay the latest report until that day came. East of Greenwich it may be tomorrow already.
  if (asOf > today + 1) throw new UserError(`${formatDay(asOf)} has not come yet; monitor today or an earlier day.`);
  const model = (await (await Schedule.load(store)).promoted()).models?.risk;
  if (!model) throw new UserError('There is no model in use to monitor; run "telerisk train risk --promote".');

  const meter = new DriftMeter(model.card.reference);
  for await (const risks of rateBook(store, { asOf, progress }, (questions) => assess(store, model, questions))) {
    for (const risk of risks) if (!(risk instanceof Problem)) meter.add(risk);
  }
  const drift = meter.read();
  const claims = await claimsExperience(store, model, asOf, progress);
  const findings = { ratedVehicles: meter.vehicles, driftLevel: worstLevel(drift), drift, ...claims };
  return { modelVersion: model.version, asOf, findings };
}
