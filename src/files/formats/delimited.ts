import type { ReadOptions } from "../columns.js";
import { MAX_HEADER_ROW, MEGABYTE } from "../limits.js";
import { empty, type InputFile } from "./bytes.js";
import { scanDelimited } from "./delimited-scan.js";
import { dataRowTest, filledWidth, findHeaderRow, type HeaderRow, refuseDataAbove } from "./header-row.js";
import type { RawRow, Sheet } from "./sheet.js";
import { linesFrom, splitPassage, splitPassages } from "./split-cells.js";
import { type Passage, readPassages } from "./text.js";

const SEPARATORS = [",", ";", "\t", "|", " "];

interface Layout extends HeaderRow {
  separator: string;
}

/** Text with separators, whose header and separator are those under which most of `names` appear. */
export async function openDelimited(file: InputFile, names: string[], options: ReadOptions): Promise<Sheet> {
  const head = await readHead(file, options.encoding);
  const stated = /^"?sep=([,;\t| ])"?[,;\t]*(\n|$)/i.exec(head.text)?.[1];
  const body = linesFrom(head, stated ? 2 : 1);
  const layout = (
    stated ? [stated] : SEPARATORS.filter((separator) => separator === "," || body.text.includes(separator))
  )
    .flatMap((separator) => layoutWith(separator, body, names, options.header) ?? [])
    .sort((a, b) => b.score - a.score || a.line - b.line)[0] as Layout | undefined;
  if (!layout) throw empty(file.path);

  const { separator, headers } = layout;
  refuseDataAbove(file.path, layout);
  const isData = dataRowTest(headers);
  const isPlainEncoding = /^utf-?8$/i.test(options.encoding ?? "utf-8");
  return {
    path: file.path,
    headers,
    presumesPoint: separator === ",",
    async *rows() {
      // From the header on, since it may take up several lines. It is dropped as any repeat of it is.
      const passages = readPassages(file, options.encoding);
      for await (const rows of splitPassages(file.path, passages, separator, layout.line || body.firstLine)) {
        const split = separator === " " ? rows.map((row) => closeGaps(row, headers.length)) : rows;
        yield split.filter(({ cells }) => isData(cells)).map((row) => checkWidth(row, headers));
      }
    },
    scan:
      isPlainEncoding && separator !== " "
        ? (firstLine, wanted) => scanDelimited(file, layout, firstLine, wanted)
        : undefined,
  };
}

async function readHead(file: InputFile, encoding?: string): Promise<Passage> {
  let lines: string[] = [];
  let length = 0;
  for await (const { text } of readPassages(file, encoding)) {
    lines = lines.concat(text.split("\n", 2 * MAX_HEADER_ROW));
    length += text.length;
    if (lines.length >= 2 * MAX_HEADER_ROW || length > MEGABYTE) break;
  }
  return { firstLine: 1, text: lines.join("\n") };
}

function layoutWith(separator: string, head: Passage, names: string[], given?: string[]): Layout | undefined {
  const rows = splitLeniently(head, separator);
  const header = findHeaderRow(separator === " " ? rows.map((row) => closeGaps(row)) : rows, names, given);
  // Any title has spaces in it, so they separate only when nothing else does as well.
  return header && { ...header, separator, score: header.score - (separator === " " ? 0.5 : 0) };
}

/** After a stray quote, which may be a title's or only due to the wrong separator, each line is split by itself. */
function splitLeniently(head: Passage, separator: string): RawRow[] {
  const { rows, stop } = splitPassage(head, separator);
  if (!stop) return rows;
  const rest = linesFrom(head, stop.line).text.split("\n");
  return rows.concat(
    rest.flatMap((text, index) => splitPassage({ firstLine: stop.line + index, text }, separator).rows),
  );
}

/** A run of spaces is one separator, unless the row has just `width` cells when each space counts. */
function closeGaps(row: RawRow, width?: number): RawRow {
  return row.cells.length === width ? row : { ...row, cells: row.cells.filter((cell) => cell !== "") };
}

/** With a cell too many or too few there is no telling which value belongs under which header. */
function checkWidth(row: RawRow, headers: string[]): RawRow {
  const { length } = row.cells;
  if (length === headers.length) return row;
  const fits = length > headers.length ? filledWidth(row.cells) <= headers.length : length >= filledWidth(headers);
  const cells = length === 1 ? "1 cell" : `${length} cells`;
  return fits ? row : { ...row, malformed: `the row has ${cells} where the header has ${headers.length}` };
}
