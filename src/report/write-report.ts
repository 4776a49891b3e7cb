import { writeFile } from "node:fs/promises";
import { extname } from "node:path";
import { UserError } from "../common/errors.js";
import type { ModelReport } from "./model-report.js";

/** Writes JSON or an HTML page, by the ending. */
export async function writeReport(report: ModelReport, path: string): Promise<void> {
  const ending = extname(path).toLowerCase();
  if (ending === ".json") return writeFile(path, `${JSON.stringify(report, null, 2)}\n`);
  if (ending !== ".html" && ending !== ".htm") {
    throw new UserError(`Cannot tell what kind of file ${path} should be; end its name in .html or .json.`);
  }
  // Only the page needs the plotting library, which is slow to load.
  const { pageOf } = await import("./html/page.js");
  return writeFile(path, pageOf(report));
}
