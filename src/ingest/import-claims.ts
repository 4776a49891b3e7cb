import { formatDay, utcDayOf, type DayRange } from "../common/calendar.js";
import { lastVehicleKey, saveClaimExtract } from "../fleet/claims.js";
import type { Store } from "../store/store.js";
import { importFiles, type ImportOptions } from "./import-files.js";
import type { ImportReport } from "./import-report.js";
import { claims } from "./kinds/claims.js";

/** Imports an extract of claims, and records the period that it covers: by default, its first claim to its last. */
export async function importClaims(
  store: Store,
  paths: readonly string[],
  options: ImportOptions & { covers?: DayRange } = {},
): Promise<ImportReport & { covers: string | null }> {
  const knownVehicles = await lastVehicleKey(store);
  const tomorrow = utcDayOf(Date.now()) + 1;
  const seen = { from: Infinity, until: -Infinity };
  const report = await importFiles(store, claims, paths, {
    ...options,
    observe(rows, { rejections }) {
      const rejected = new Set(rejections.map(({ line }) => line));
      for (const { line, occurredOn } of rows) {
        if (rejected.has(line) || occurredOn > tomorrow) continue;
        seen.from = Math.min(seen.from, occurredOn);
        seen.until = Math.max(seen.until, occurredOn + 1);
      }
    },
  });

  const { from, until } = options.covers ?? seen;
  if (from >= until) return { ...report, covers: null };
  // Last, so that training never trusts an extract that was only partly stored.
  if (!options.dryRun) await saveClaimExtract(store, { from, until, lastVehicleKey: knownVehicles });
  return { ...report, covers: `${formatDay(from)}..${formatDay(until - 1)}` };
}
