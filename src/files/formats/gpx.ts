import { SaxesParser } from "saxes";
import { UserError } from "../../common/errors.js";
import type { ReadOptions } from "../columns.js";
import type { InputFile } from "./bytes.js";
import type { RawRow, Sheet } from "./sheet.js";
import { decode } from "./text.js";

const HEADERS = ["latitude", "longitude", "recorded_at", "speed_mps", "heading"];
const TIME = HEADERS.indexOf("recorded_at");
/** GPX 1.0 has these in a point, and 1.1 in its extensions, under any prefix. */
const COLUMN_OF_ELEMENT = new Map([
  ["time", TIME],
  ["speed", HEADERS.indexOf("speed_mps")],
  ["course", HEADERS.indexOf("heading")],
  ["bearing", HEADERS.indexOf("heading")],
]);

/** The points of a GPX file's tracks. Its routes and waypoints are plans, and not driving. */
export async function openGpx(file: InputFile, { encoding }: ReadOptions): Promise<Sheet> {
  let count = 0;
  for await (const rows of readTrackPoints(file, encoding)) {
    if (rows.some(({ cells }) => cells[TIME])) {
      return { path: file.path, headers: HEADERS, presumesPoint: true, rows: () => readTrackPoints(file, encoding) };
    }
    count += rows.length;
  }
  const cause = count > 0 ? "has no times, so its points make no trip" : "has no track points";
  throw new UserError(`${file.path} ${cause}; export a recorded track, and not a planned route.`);
}

async function* readTrackPoints(file: InputFile, encoding = "utf-8"): AsyncGenerator<RawRow[]> {
  const parser = new SaxesParser();
  const rows: RawRow[] = [];
  let point: RawRow | undefined;
  let text = "";
  parser.on("error", () => {
    throw new UserError(`${file.path} is cut short or is not GPX on line ${parser.line}; copy or export it again.`);
  });
  parser.on("opentag", ({ name, attributes: { lat = "", lon = "" } }) => {
    if (localName(name) === "trkpt") point = { line: parser.line, cells: [lat.trim(), lon.trim()] };
    text = "";
  });
  for (const event of ["text", "cdata"] as const) parser.on(event, (more) => (text += more));
  parser.on("closetag", ({ name }) => {
    if (!point) return;
    const column = COLUMN_OF_ELEMENT.get(localName(name));
    if (column !== undefined) point.cells[column] ??= column === TIME ? inUtc(text.trim()) : text.trim();
    if (localName(name) !== "trkpt") return;
    rows.push(point);
    point = undefined;
  });
  for await (const piece of decode(file, encoding)) {
    parser.write(piece);
    yield rows.splice(0);
  }
  parser.close();
}

function localName(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}

/** GPX times are in UTC, whether or not they say so. */
function inUtc(time: string): string {
  return /T[\d:.]+$/.test(time) ? `${time}Z` : time;
}
