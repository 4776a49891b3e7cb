import { UserError } from "../../common/errors.js";
import type { ReadOptions } from "../columns.js";
import type { InputFile } from "./bytes.js";
import type { RawRow, Sheet } from "./sheet.js";
import { decode } from "./text.js";

const HEADERS = ["recorded_at", "latitude", "longitude", "speed_kmh", "heading"];
const KNOT_KMH = 1.852;
/** Well over the standard's 82 characters, which many receivers pass. */
const LONGEST_SENTENCE = 200;
/** From any system of satellites, and whatever a logger has put around it. */
const RMC = /\$([A-OQ-Z][A-Z]RMC,[^$*\r]{0,200})(\*.?.?)?/g;

/** The RMC sentences of an NMEA 0183 log, which alone have a date as well as a place. */
export async function openNmea(file: InputFile, { encoding = "latin1" }: ReadOptions): Promise<Sheet> {
  for await (const rows of readFixes(file, encoding)) {
    if (rows.length > 0)
      return { path: file.path, headers: HEADERS, presumesPoint: true, rows: () => readFixes(file, encoding) };
  }
  throw new UserError(`${file.path} has no RMC sentence with a fix, and only those have dates; log RMC as well.`);
}

/** A serial line leaves stray bytes between sentences, so this does not insist on text. */
async function* readFixes(file: InputFile, encoding: string): AsyncGenerator<RawRow[]> {
  let [line, rest] = [1, ""];
  const rowsOf = (text: string): RawRow[] =>
    [...text.matchAll(RMC)].flatMap(([, body, sum]) => rowOf(line, body, sum) ?? []);
  for await (const piece of decode(file, encoding)) {
    const lines = (rest + piece).split("\n");
    rest = lines.pop()!;
    const rows: RawRow[] = [];
    for (const text of lines) {
      for (const row of rowsOf(text)) rows.push(row);
      line++;
    }
    // With no line feeds, only the last sentence can be unfinished.
    const unfinished = Math.max(rest.lastIndexOf("$"), rest.length - LONGEST_SENTENCE, 0);
    yield rows.concat(rowsOf(rest.slice(0, unfinished)));
    rest = rest.slice(unfinished);
  }
  yield rowsOf(rest);
}

/** Undefined while the receiver has no fix. */
function rowOf(line: number, body: string, checksum: string | undefined): RawRow | undefined {
  const malformed = (cause: string): RawRow => ({ line, cells: [], malformed: `the sentence ${cause}` });
  if (checksum && parseInt(checksum.slice(1), 16) !== checksumOf(body)) return malformed("fails its checksum");
  const [, time, status, north, northSign, east, eastSign, knots, course, date, , , mode] = body.trim().split(",");
  if (status === "V" || mode === "N") return undefined;
  const clock = /^(\d\d)(\d\d)(\d\d(?:\.\d+)?)$/.exec(time);
  const day = /^(\d\d)(\d\d)(\d\d)$/.exec(date);
  const [latitude, longitude] = [degreesOf(north, northSign, "N", "S"), degreesOf(east, eastSign, "E", "W")];
  if (!clock || !day || latitude === null || longitude === null) return malformed("lacks a time, a date or a place");
  // GPS began in 1980.
  const recordedAt = `${day[3] < "80" ? 20 : 19}${day[3]}-${day[2]}-${day[1]}T${clock.slice(1).join(":")}Z`;
  const speed = /^[\d.]+$/.test(knots) && Number(knots) >= 0 ? Number(knots) * KNOT_KMH : knots;
  return { line, cells: [recordedAt, latitude, longitude, speed, course] };
}

function checksumOf(body: string): number {
  let sum = 0;
  for (let index = 0; index < body.length; index++) sum ^= body.charCodeAt(index);
  return sum;
}

/** From degrees and minutes run together, as in 4231.8291. */
function degreesOf(text: string, side: string, positive: string, negative: string): number | null {
  const parts = /^(\d{0,3}?)([0-5]\d(?:\.\d*)?)$/.exec(text);
  if (!parts || (side !== positive && side !== negative)) return null;
  return (side === positive ? 1 : -1) * (Number(parts[1]) + Number(parts[2]) / 60);
}
