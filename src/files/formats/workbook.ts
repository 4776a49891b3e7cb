import { unzipSync, zipSync } from "fflate";
import { readFile } from "node:fs/promises";
import readXlsxFile, { type SheetData } from "read-excel-file/node";
import { DAY_MS } from "../../common/calendar.js";
import { UserError } from "../../common/errors.js";
import { headerKey, type ReadOptions } from "../columns.js";
import { MAX_WORKBOOK_BYTES, MEGABYTE } from "../limits.js";
import { quote, quoteAll } from "../wording.js";
import { damaged, empty, type InputFile } from "./bytes.js";
import { dataRowTest, findHeaderRow, refuseDataAbove } from "./header-row.js";
import type { Cell, RawRow, Sheet } from "./sheet.js";

/** A spreadsheet keeps a time with no date as a moment of its day zero, which is before this. */
const FIRST_REAL_DAY = Date.UTC(1904, 0, 3);

/** The sheet of an xlsx file that the user names, or else the one that has most of `names` in a row. */
export async function openWorkbook(file: InputFile, names: string[], options: ReadOptions): Promise<Sheet> {
  const { path } = file;
  const tabs = await readTabs(file);
  const named = tabs.filter(({ sheet }) => !options.sheet || headerKey(sheet) === headerKey(options.sheet));
  if (named.length === 0) {
    const choices = quoteAll(tabs.map(({ sheet }) => sheet));
    throw new UserError(`${path} has no sheet ${quote(options.sheet ?? "")}; pass --sheet with one of ${choices}.`);
  }

  const candidates = named.flatMap(({ sheet, data }) => {
    const rows = toRows(data);
    const header = findHeaderRow(rows, names, options.header);
    return header ? { sheet, rows, ...header } : [];
  });
  if (candidates.length === 0) throw empty(path);
  const topScore = Math.max(...candidates.map(({ score }) => score));
  const best = candidates.filter(({ score }) => score === topScore);
  if (best.length > 1) {
    const choices = quoteAll(best.map(({ sheet }) => sheet));
    throw new UserError(`${path} has several sheets that could be meant; pass --sheet with one of ${choices}.`);
  }

  const [{ rows, headers, line: headerLine }] = best;
  refuseDataAbove(path, best[0]);
  const isData = dataRowTest(headers);
  const data = rows.filter(({ line, cells }) => line > headerLine && isData(cells));
  return { path, headers, presumesPoint: true, rows: () => [data] };
}

async function readTabs({ path, size }: InputFile): Promise<{ sheet: string; data: SheetData }[]> {
  try {
    const bytes = size <= MAX_WORKBOOK_BYTES ? await readFile(path) : undefined;
    if (bytes && unpackedSize(bytes) <= MAX_WORKBOOK_BYTES) return await readXlsxFile(withErrorsAsText(bytes));
  } catch {
    throw damaged(path, "an xlsx workbook");
  }
  throw new UserError(`${path} unpacks to over ${MAX_WORKBOOK_BYTES / MEGABYTE} MB; save the sheet as CSV.`);
}

function unpackedSize(zip: Buffer): number {
  let total = 0;
  unzipSync(zip, {
    filter: ({ originalSize }) => {
      total += originalSize;
      return false;
    },
  });
  return total;
}

/** The library would read #DIV/0! as an empty cell, and a date stored as ISO text in this machine's time zone. */
function withErrorsAsText(zip: Buffer): Buffer {
  const parts = unzipSync(zip);
  for (const [name, part] of Object.entries(parts)) {
    if (!name.includes("worksheets/")) continue;
    const xml = Buffer.from(part.buffer, part.byteOffset, part.length).toString("latin1");
    parts[name] = Buffer.from(xml.replace(/(<(?:\w+:)?c\s[^>]*\bt=)"[ed]"/g, '$1"str"'), "latin1");
  }
  return Buffer.from(zipSync(parts, { level: 0 }).buffer);
}

function toRows(data: SheetData): RawRow[] {
  // A date and its midnight are stored alike, so the rest of the column says which is meant.
  const hasTimes: boolean[] = [];
  for (const row of data) {
    row.forEach((value, column) => (hasTimes[column] ||= value instanceof Date && roundedMs(value) % DAY_MS !== 0));
  }
  return data.map((row, index) => ({
    line: index + 1,
    cells: row.map((value, column) => toCell(value, hasTimes[column])),
  }));
}

function toCell(value: SheetData[number][number], hasTime: boolean): Cell {
  if (typeof value === "number") return value;
  if (!(value instanceof Date)) return String(value ?? "").trim();
  const ms = roundedMs(value);
  const [date, time] = (new Date(ms).toJSON() ?? "#DATE").replace(/(\.000)?Z$/, "").split("T");
  if (ms < FIRST_REAL_DAY) return time;
  return hasTime && time ? `${date} ${time}` : date;
}

/** A fraction of a day is seldom exact, and 08:00:00 comes back as 07:59:59.999. */
function roundedMs(date: Date): number {
  const second = Math.round(date.getTime() / 1000) * 1000;
  return Math.abs(second - date.getTime()) <= 1 ? second : date.getTime();
}
