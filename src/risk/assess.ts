import { setImmediate } from "node:timers/promises";
import { formatDay, type Day } from "../common/calendar.js";
import { chunksOf, mapAhead } from "../common/collections.js";
import { Problem, ProblemCode } from "../common/problem.js";
import { WINDOW_DAYS } from "../features/catalogue.js";
import { extractRows, loadDriving, type Evidence, type Subject } from "../features/feature-rows.js";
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
  const enrolments = questions.map(({ vehicle, asOf }) => enrolmentOn(vehicle, asOf));
  const asked = questions.flatMap(({ vehicle: { key }, asOf }, index) => {
    const enrolment = enrolments[index];
    return enrolment ? { key, enrolment, asOf } : [];
  });
  const subjects = subjectsOf(asked);
  const driving = await loadDriving(database, model.extractor, subjects, WINDOW_DAYS);
  if (alter) for (const one of driving) one.blocks = one.blocks.map(alter);

  const width = model.extractor.names.length;
  const rows = new Float32Array(asked.length * width);
  const evidence: Evidence[] = [];
  subjects.forEach((subject, index) => {
    const rest = rows.subarray(evidence.length * width);
    evidence.push(...extractRows(model.extractor, subject, driving[index], WINDOW_DAYS, rest));
  });
  const silent = asked.flatMap((_, row) => (evidence[row].lastSignal === undefined ? [row] : []));
  const earlierSignals = await loadSignalDays(
    database,
    silent
      .map((row) => asked[row])
      .map(({ key, enrolment, asOf }) => ({ key, ...windowOf(enrolment, asOf, Infinity) })),
  );
  silent.forEach((row, index) => (evidence[row].lastSignal = earlierSignals[index].at(-1)));
  const probabilities = await model.predictor.predict(rows, asked.length);

  let row = -1;
  return questions.map(({ asOf }, index) => {
    if (!enrolments[index]) return notEnrolled(asOf);
    row++;
    const inputs = rows.slice(row * width, (row + 1) * width);
    const lastSignal = evidence[row].lastSignal!;
    return shortcomingOf(evidence[row], asOf) ?? { asOf, probability: probabilities[row], model, lastSignal, inputs };
  });
}

/** Rising days of one enrolment, as a history asks for, share one reading of its driving. */
function subjectsOf(asked: readonly (Omit<Subject, "asOfs"> & { asOf: Day })[]): Subject[] {
  const subjects: Subject[] = [];
  for (const { key, enrolment, asOf } of asked) {
    const last = subjects.at(-1);
    const step = last?.enrolment === enrolment ? asOf - last.asOfs[last.asOfs.length - 1] : NaN;
    if (step >= 0 && step <= WINDOW_DAYS) last!.asOfs.push(asOf);
    else subjects.push({ key, enrolment, asOfs: [asOf] });
  }
  return subjects;
}
