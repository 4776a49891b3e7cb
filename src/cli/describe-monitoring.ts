import { formatDay } from "../common/calendar.js";
import { counted } from "../common/text.js";
import type { ActualExpected } from "../learn/report.js";
import type { MonitoringReport } from "../risk/monitoring/reports.js";
import type { Output } from "./action.js";

export function describeMonitoring(report: MonitoringReport): Output {
  const { modelVersion, ratedVehicles, drift, driftLevel, claims, whyNoClaims } = report;
  const asOf = formatDay(report.asOf);
  const lines = [
    `Model ${modelVersion} on ${asOf}, with ${counted(ratedVehicles, "rated vehicle")}.`,
    `Drift since training: ${driftLevel ?? "unknown, with no rated vehicles to compare"}.`,
    ...drift
      .filter(({ level }, index) => index === 0 || level !== "stable")
      .map(
        ({ name, psi, chancePsi, level }) =>
          `  ${name}: PSI ${psi.toFixed(3)} (up to ${chancePsi.toFixed(3)} by chance), ${level}`,
      ),
    ...(claims
      ? [
          `Claims from ${claims.from} to ${claims.to}: ${comparison(claims.overall)}.`,
          ...claims.fifths.map((fifth) => `  fifth ${fifth.band}: ${comparison(fifth)}`),
        ]
      : [whyNoClaims]),
  ];
  return { json: { ...report, asOf }, text: lines.join("\n") };
}

function comparison({ actual, expected, ratio: { value, low, high } }: ActualExpected): string {
  return `${actual} against ${expected.toFixed(1)} expected, a ratio of ${value.toFixed(2)} (${low.toFixed(2)} to ${high.toFixed(2)})`;
}
