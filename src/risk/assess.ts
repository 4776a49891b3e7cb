import { setImmediate } from "node:timers/promises";
import { formatDay, type Day } from "../common/calendar.js";
import { chunksOf, mapAhead } from "../common/collections.js";
import { Problem, ProblemCode } from "../common/problem.js";
import { WINDOW_DAYS } from "../features/catalogue.js";
import { extractRows, loadDriving, type Subject } from "../features/feature-rows.js";
import { windowOf } from "../features/windows.js";
import { enrolmentOn, type Vehicle } from "../fleet/vehicle.js";
import type { Database } from "../store/store.js";
import { loadSignalDays } from "../telemetry/days/block-table.js";
import type { DayBlock } from "../telemetry/days/cells.js";
import type { RiskModel } from "./risk-model.js";
import { shortcomingOf } from "./sufficiency.js";

export interface RiskQuestion {
  vehicle: Vehicle;
  asOf: Day;
}

export interface Assessment {
  asOf: Day;
  /** Of at least one claim in the 365 days from `asOf`. */
  probability: number;
  model: RiskModel;
  lastSignal: Day;
  /** A value for each of the model's features. */
  inputs: Float32Array;
}

export type Risk = Assessment | Problem;

export const NO_MODEL = new Problem(ProblemCode.NO_MODEL, "No risk model has been promoted yet.");

/** As many vehicles as can be worked on without holding the event loop for more than a few milliseconds. */
const SLICE = 24;
const SLICES_AHEAD = 3;

/** `alter` changes a vehicle's aggregates before its features are computed, to ask what would be if it drove otherwise. */
export async function assess(
  database: Database,
  model: RiskModel,
  questions: readonly RiskQuestion[],
  alter?: (block: DayBlock) => DayBlock,
): Promise<Risk[]> {
  const risks: Risk[] = [];
  for await (const slice of mapAhead(chunksOf(questions, SLICE), SLICES_AHEAD, (slice) =>
    assessSlice(database, model, slice, alter),
  )) {
    risks.push(...slice);
    if (risks.length < questions.length) await setImmediate();
  }
  return risks;
}

export function notEnrolled(asOf: Day): Problem {
  return new Problem(ProblemCode.NOT_ENROLLED, `The vehicle is not enrolled on ${formatDay(asOf)}.`);
}

async function assessSlice(
  database: Database,
  model: RiskModel,
  questions: readonly RiskQuestion[],
  alter?: (block: DayBlock) => DayBlock,
): Promise<Risk[]> {
  const subjectOf = ({ vehicle, asOf }: RiskQuestion): Subject | undefined => {
    const enrolment = enrolmentOn(vehicle, asOf);
    return enrolment && { key: vehicle.key, enrolment, asOfs: [asOf] };
  };
  const asked = questions.map(subjectOf);
  const subjects = asked.filter((subject) => subject !== undefined);
  const driving = await loadDriving(database, model.extractor, subjects, WINDOW_DAYS);
  if (alter) for (const one of driving) one.blocks = one.blocks.map(alter);

  const width = model.extractor.names.length;
  const rows = new Float32Array(subjects.length * width);
  const evidence = subjects.flatMap((subject, row) =>
    extractRows(model.extractor, subject, driving[row], WINDOW_DAYS, rows.subarray(row * width)),
  );
  const silent = subjects.flatMap((_, row) => (evidence[row].lastSignal === undefined ? [row] : []));
  const earlierSignals = await loadSignalDays(
    database,
    silent
      .map((row) => subjects[row])
      .map(({ key, enrolment, asOfs }) => ({ key, ...windowOf(enrolment, asOfs[0], Infinity) })),
  );
  silent.forEach((row, index) => (evidence[row].lastSignal = earlierSignals[index].at(-1)));
  const probabilities = await model.predictor.predict(rows, subjects.length);

  let row = -1;
  return questions.map(({ asOf }, index) => {
    if (!asked[index]) return notEnrolled(asOf);
    row++;
    const inputs = rows.slice(row * width, (row + 1) * width);
    const lastSignal = evidence[row].lastSignal!;
    return shortcomingOf(evidence[row], asOf) ?? { asOf, probability: probabilities[row], model, lastSignal, inputs };
  });
}
