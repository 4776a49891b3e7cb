import { UserError } from "../../common/errors.js";
import type { ReadOptions } from "../columns.js";
import { openFile } from "./bytes.js";
import type { Sheet } from "./sheet.js";
import { trackFormatOf } from "./track-format.js";

/** Opens a file of any format. `names` are the headers that it may have, by which its header row is found. */
export async function openSheet(path: string, names: string[], options: ReadOptions): Promise<Sheet> {
  const file = await openFile(path);
  if (file.packing === "parquet") return (await import("./parquet.js")).openParquet(path);
  if (file.packing === "zip") return (await import("./workbook.js")).openWorkbook(file, names, options);
  if (file.packing === "xls") {
    throw new UserError(`${path} is an old or password-protected Excel file; save it as plain xlsx or as CSV.`);
  }
  if (/\.(jsonl|ndjson|json)(\.gz)?$/i.test(path)) {
    return (await import("./json-lines.js")).openJsonLines(file, options);
  }
  const track = await trackFormatOf(file);
  if (track === "gpx") return (await import("./gpx.js")).openGpx(file, options);
  if (track === "nmea") return (await import("./nmea.js")).openNmea(file, options);
  return (await import("./delimited.js")).openDelimited(file, names, options);
}
