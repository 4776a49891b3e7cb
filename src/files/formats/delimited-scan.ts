import { isUtf8 } from "node:buffer";
import { MAX_LINE_LENGTH, MEGABYTE } from "../limits.js";
import { sqlReadCsv, sqlText } from "../duckdb/sql.js";
import { type InputFile, readBytes } from "./bytes.js";
import type { Scan } from "./sheet.js";

const LF = 10;
const CR = 13;

/** DuckDB's reading of a UTF-8 file, and the number of rows that it must give if each line is one. */
export async function scanDelimited(
  file: InputFile,
  separator: string,
  width: number,
  firstLine: number,
): Promise<Scan | undefined> {
  const lastLine = await findLastLine(file);
  if (lastLine === undefined || lastLine < firstLine) return undefined;
  const compression = file.packing === "gzip" ? "gzip" : "none";
  return {
    from: sqlReadCsv(
      file.path,
      Array<string>(width).fill("VARCHAR"),
      `delim = ${sqlText(separator)}, skip = ${firstLine - 1}, compression = '${compression}'`,
    ),
    firstLine,
    rowCount: lastLine - firstLine + 1,
    cell: (column) => ({ text: `c${column}` }),
  };
}

/** The number of the last line that is not empty; undefined unless the file is UTF-8 text in lines of a sane length. */
async function findLastLine(file: InputFile): Promise<number | undefined> {
  let line = 1;
  let lastFilled = 0;
  let rest: Buffer = Buffer.alloc(0);
  for await (const chunk of readBytes(file, MEGABYTE)) {
    let start = 0;
    for (let end = chunk.indexOf(LF); end >= 0; end = chunk.indexOf(LF, start), line++) {
      if (end - start > 1 || (end > start && chunk[start] !== CR) || (start === 0 && rest.length > 0))
        lastFilled = line;
      start = end + 1;
    }
    // A character may lie across two chunks, but not across two lines.
    const first = chunk.indexOf(LF) + 1;
    if (first > 0 && !isUtf8(Buffer.concat([rest, chunk.subarray(0, first)]))) return undefined;
    rest = first > 0 ? chunk.subarray(start) : Buffer.concat([rest, chunk]);
    if (!isUtf8(chunk.subarray(first, start)) || chunk.includes(0) || rest.length > MAX_LINE_LENGTH) return undefined;
  }
  if (!isUtf8(rest)) return undefined;
  return rest.length > 0 ? line : lastFilled;
}
