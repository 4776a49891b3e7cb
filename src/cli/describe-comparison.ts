import { counted } from "../common/text.js";
import type { Contest } from "../learn/validation/head-to-head.js";
import type { ClaimsComparison } from "../report/compare/against-claims.js";
import type { Comparison } from "../report/compare/compare-models.js";
import { nameOfBand, type Movement } from "../report/compare/movement.js";
import { fixed, percent, signed, withInterval } from "../report/format.js";

const MOVERS = 3;

export function describeComparison(comparison: Comparison): string {
  const { candidate, incumbent, asOf, simulated, conclusion, claims, probability, factor } = comparison;
  return [
    `Candidate ${candidate} against incumbent ${incumbent}, as of ${asOf}`,
    ...(simulated ? ["A model here was trained on simulated data, and says nothing of real drivers."] : []),
    conclusion,
    ...(claims ? describeClaims(claims) : []),
    "",
    "Vehicles by change from the incumbent to the candidate, each balanced over the book",
    ...aligned([
      ["change", "in probability", "in factor"],
      ...probability.bands.map((band, index) => [
        nameOfBand(band),
        fixed(band.vehicles),
        fixed(factor.bands[index].vehicles),
      ]),
      ["mean size", ...[probability, factor].map(({ meanSize }) => (meanSize === null ? "none" : percent(meanSize)))],
    ]),
    ...describeMovers("probability", probability),
    ...describeMovers("factor", factor),
  ].join("\n");
}

function describeClaims(claims: ClaimsComparison): string[] {
  const { claimsFrom, claimsTo, counts, logLoss, auc, flatAuc, doubleLift } = claims;
  const figures = ({ candidate, incumbent, difference }: Contest): string[] => [
    fixed(candidate.value, 4),
    fixed(incumbent.value, 4),
    withInterval(difference, 4),
  ];
  return [
    "",
    `Claims of ${claimsFrom} to ${claimsTo}: ${counted(counts.rows, "row")} of ` +
      `${counted(counts.vehicles, "vehicle")}, ${fixed(counts.rowsWithClaim)} with a claim`,
    ...aligned([
      ["", "candidate", "incumbent", "difference (95% interval)"],
      ["log loss", ...figures(logLoss)],
      ["AUC", ...figures(auc)],
    ]),
    `  A flat rate has an AUC of ${fixed(flatAuc, 4)} here, from the rows' exposures.`,
    "",
    "Double lift: rows by the candidate's probability over the incumbent's",
    ...aligned([
      ["band", "ratio", "rows", "actual", "candidate expects", "incumbent expects"],
      ...doubleLift.map(({ band, ratio, rows, actual, expected }) => [
        ...[fixed(band), fixed(ratio, 2), fixed(rows), fixed(actual)],
        ...[fixed(expected.candidate, 1), fixed(expected.incumbent, 1)],
      ]),
    ]),
  ];
}

export function describeMovers(figure: string, { largestRises, largestFalls }: Movement): string[] {
  const rows = [...largestRises.slice(0, MOVERS), ...largestFalls.slice(0, MOVERS)].map(
    ({ vehicleId, incumbent, candidate, change }) => [
      vehicleId,
      `${fixed(incumbent, 4)} to ${fixed(candidate, 4)}`,
      `${signed(100 * change, 1)}%`,
    ],
  );
  return rows.length > 0 ? ["", `Largest moves in ${figure}`, ...aligned(rows)] : [];
}

/** The first column to the left, and the others to the right. */
export function aligned(rows: string[][]): string[] {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows.map((row) =>
    row.map((cell, column) => `  ${column ? cell.padStart(widths[column]) : cell.padEnd(widths[0])}`).join(""),
  );
}
