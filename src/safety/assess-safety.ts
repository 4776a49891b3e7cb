import { formatDay, utcDayOf, type Day } from "../common/calendar.js";
import { chunksOf, mapAhead } from "../common/collections.js";
import { Problem, ProblemCode } from "../common/problem.js";
import { windowOf } from "../features/windows.js";
import { enrolmentOn, type Vehicle } from "../fleet/vehicle.js";
import type { Database } from "../store/store.js";
import { loadEventDays } from "../telemetry/events/load-event-days.js";
import { allTime } from "../telemetry/trip.js";
import { VEHICLES_IN_A_SLICE } from "./drivers.js";
import type { Safety, SafetyModel } from "./safety-model.js";

export interface SafetyQuestion {
  vehicle: Vehicle;
  asOfs: readonly Day[];
}

const NO_MODEL = new Problem(ProblemCode.NO_MODEL, "No safety model has been promoted yet.");
const SLICES_AHEAD = 2;

/** For each question, an answer on each of its days. A vehicle's driving is read once for all of them. */
export async function assessSafety(
  database: Database,
  model: SafetyModel | null,
  questions: readonly SafetyQuestion[],
): Promise<Safety[][]> {
  if (!model) return questions.map(({ asOfs }) => asOfs.map(() => NO_MODEL));
  const answers: Safety[][] = [];
  const slices = chunksOf(questions, VEHICLES_IN_A_SLICE);
  for await (const slice of mapAhead(slices, SLICES_AHEAD, (slice) => assessSlice(database, model, slice))) {
    answers.push(...slice);
  }
  return answers;
}

async function assessSlice(database: Database, model: SafetyModel, questions: SafetyQuestion[]): Promise<Safety[][]> {
  const { window } = model.card.settings;
  // A history may span thousands of years, but no driving does.
  const [earliest, latest] = [utcDayOf(allTime().from), utcDayOf(allTime().to)];
  const within = (day: Day): Day => Math.max(earliest, Math.min(day, latest));
  const loaded = await loadEventDays(
    database,
    questions.map(({ vehicle: { key }, asOfs }) => ({
      key,
      from: within(Math.min(...asOfs) - window),
      until: within(Math.max(...asOfs)),
    })),
  );
  return questions.map(({ vehicle, asOfs }, index) =>
    asOfs.map((asOf) => {
      const enrolment = enrolmentOn(vehicle, asOf);
      return enrolment
        ? model.judge(vehicle, loaded[index].over(windowOf(enrolment, asOf, window)), asOf)
        : new Problem(ProblemCode.NOT_ENROLLED, `The vehicle is not enrolled on ${formatDay(asOf)}.`);
    }),
  );
}
