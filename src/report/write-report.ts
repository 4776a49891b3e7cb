import { writeFile } from "node:fs/promises";
import { extname } from "node:path";
import { UserError } from "../common/errors.js";
import { requireModel } from "../models/registry.js";
import type { Database } from "../store/store.js";
import { reportOn, type ModelReport } from "./model-report.js";
import { severityReport, type SeverityReport } from "./severity/severity-report.js";
import { standingOf } from "./standing.js";

export async function reportOnAny(database: Database, version?: string): Promise<ModelReport | SeverityReport> {
  const model = await requireModel(database, version);
  return model.card.kind === "risk"
    ? reportOn(database, model.version)
    : severityReport(database, await standingOf(database, model));
}

/** Writes JSON or an HTML page, by the ending. */
export async function writeReport(report: ModelReport | SeverityReport, path: string): Promise<void> {
  const ending = extname(path).toLowerCase();
  if (ending === ".json") return writeFile(path, `${JSON.stringify(report, null, 2)}\n`);
  if (ending !== ".html" && ending !== ".htm") {
    throw new UserError(`Cannot tell what kind of file ${path} should be; end its name in .html or .json.`);
  }
  // Only the page needs the plotting library, which is slow to load.
  if ("factors" in report) return writeFile(path, (await import("./severity/page.js")).severityPageOf(report));
  const { pageOf } = await import("./html/page.js");
  return writeFile(path, pageOf(report));
}
