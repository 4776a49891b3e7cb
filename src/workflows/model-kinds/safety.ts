import { sumOf } from "../../common/collections.js";
import { counted } from "../../common/text.js";
import { storeModel } from "../../models/registry.js";
import { safetyReport, type SafetyReport } from "../../report/safety/safety-report.js";
import { segmentName, type SafetyCard, type Segment } from "../../safety/card.js";
import { unpackSafety } from "../../safety/model-file.js";
import type { Description, KindOfModel } from "./kind.js";

const SEGMENTS_LISTED = 12;

export default {
  describe,
  report: safetyReport,
  page: async (report) => (await import("../../report/safety/page.js")).safetyPageOf(report),
  store: (database, file) => storeModel(database, unpackSafety(file), file),
} satisfies KindOfModel<SafetyCard, SafetyReport>;

function describe({ asOf, settings, segments }: SafetyCard): Description {
  const scored = segments.filter(({ refusal }) => refusal === null);
  const driversIn = (some: Segment[]): number => sumOf(some, ({ drivers }) => drivers);
  const lines = [
    `As of ${asOf}, it scores ${scored.length} of ${counted(segments.length, "segment")}, ` +
      `with ${driversIn(scored).toLocaleString("en")} of ${counted(driversIn(segments), "driver")}`,
    ...segments.slice(0, SEGMENTS_LISTED).map((segment) => `${segmentName(segment)}: ${outcomeOf(segment)}`),
  ];
  if (segments.length > SEGMENTS_LISTED) lines.push("The report has the other segments");
  if (segments.some(({ drivers }) => drivers < settings.minDrivers))
    lines.push("--min-drivers sets how many drivers a segment needs");
  return { details: { asOf, settings, segments }, lines };
}

function outcomeOf({ drivers, behaviours, refusal }: Segment): string {
  if (refusal !== null) return `no score, as ${refusal}`;
  const fits = behaviours.map(({ type, distance }) => `${type} ${distance.toFixed(3)}`);
  return `${counted(drivers, "driver")}; distances of fit ${fits.join(", ")}`;
}
