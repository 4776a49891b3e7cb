import { formatDay, type Day } from "../common/calendar.js";
import { Problem, ProblemCode } from "../common/problem.js";
import { enrolmentOn, periodOf, type Vehicle } from "../fleet/vehicle.js";
import type { Database } from "../store/store.js";
import type { VehicleDays } from "../telemetry/days/block-table.js";
import { loadTotals, type Totals } from "./drive-table.js";

export interface StyleQuestion {
  /** With only the enrolments that the asker may know of. */
  vehicle: Vehicle;
  asOf: Day;
}

export interface DrivingStyle {
  asOf: Day;
  /** Whose driving it is, and of which days. */
  scope: VehicleDays;
  urbanAggressiveness: number | null;
  highwayAggressiveness: number | null;
  isMoreAggressiveOnHighways: boolean | null;
  urbanSeconds: number;
  highwaySeconds: number;
  drives: number;
  separation: number | null;
}

const FEWEST_SECONDS = 60;

/** From the drives before `asOf`, in the enrolment in force on that day. */
export async function drivingStyles(
  database: Database,
  questions: readonly StyleQuestion[],
): Promise<(DrivingStyle | Problem)[]> {
  const scopes = questions.map(({ vehicle, asOf }) => {
    const enrolment = enrolmentOn(vehicle, asOf);
    return enrolment && { key: vehicle.key, from: Math.max(periodOf(enrolment).from, 0), until: asOf };
  });
  const totals = await loadTotals(
    database,
    scopes.filter((scope) => scope !== undefined),
  );
  let next = 0;
  return scopes.map((scope, index) =>
    scope
      ? styleOf(scope, totals[next++])
      : new Problem(ProblemCode.NOT_ENROLLED, `The vehicle is not enrolled on ${formatDay(questions[index].asOf)}.`),
  );
}

function styleOf(scope: VehicleDays, totals: Totals): DrivingStyle | Problem {
  const { urbanSeconds, highwaySeconds, drives, separation } = totals;
  const urban = deviationOf(urbanSeconds, totals.urbanSum, totals.urbanSquares);
  const highway = deviationOf(highwaySeconds, totals.highwaySum, totals.highwaySquares);
  if (urban === null && highway === null) {
    return new Problem(
      ProblemCode.INSUFFICIENT_DATA,
      `A style needs a minute of driving in OBD logs before ${formatDay(scope.until)}, with a speed at least every 5 seconds.`,
    );
  }
  const hasBoth = urban !== null && highway !== null;
  return {
    asOf: scope.until,
    scope,
    urbanAggressiveness: urban,
    highwayAggressiveness: highway,
    isMoreAggressiveOnHighways: hasBoth ? highway > urban : null,
    urbanSeconds,
    highwaySeconds,
    drives,
    separation: hasBoth ? separation : null,
  };
}

/** The population's, as in the paper. Rounded, so that the order in which drives were added up does not show. */
function deviationOf(count: number, sum: number, squares: number): number | null {
  if (count < FEWEST_SECONDS) return null;
  return Number(Math.sqrt(Math.max(0, squares / count - (sum / count) ** 2)).toFixed(6));
}
