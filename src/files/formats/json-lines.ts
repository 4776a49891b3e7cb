import { UserError } from "../../common/errors.js";
import { headerKey, type ReadOptions } from "../columns.js";
import { MAX_JSON_KEYS } from "../limits.js";
import { empty, type InputFile } from "./bytes.js";
import type { Cell, RawRow, Sheet } from "./sheet.js";
import { readPassages } from "./text.js";

interface JsonLine {
  line: number;
  /** Undefined for a line that is not a JSON object. */
  record?: Record<string, unknown>;
}

/** One JSON object to a line. Its columns are the keys of all lines, since any line may leave some out. */
export async function openJsonLines(file: InputFile, { encoding }: ReadOptions): Promise<Sheet> {
  const headers: string[] = [];
  const byKey = new Map<string, number>();
  const bySpelling = new Map<string, number>();
  let isEmpty = true;
  for await (const lines of readJsonLines(file, encoding)) {
    isEmpty &&= lines.length === 0;
    for (const { record } of lines) {
      for (const name in record) {
        if (bySpelling.has(name)) continue;
        if (!byKey.has(headerKey(name))) byKey.set(headerKey(name), headers.push(name) - 1);
        bySpelling.set(name, byKey.get(headerKey(name))!);
      }
    }
    if (bySpelling.size > MAX_JSON_KEYS) throw notJsonLines(file.path, `has over ${MAX_JSON_KEYS} different keys`);
  }
  if (isEmpty) throw empty(file.path);
  if (headers.length === 0) throw notJsonLines(file.path, "has no line that is a JSON object");

  function toRow({ line, record }: JsonLine): RawRow {
    const cells: Cell[] = [];
    let malformed = record ? undefined : "the line is not a JSON object";
    for (const name in record) {
      const column = bySpelling.get(name)!;
      if (column in cells) malformed = `the line has ${headers[column]} twice`;
      cells[column] = toCell(record[name]);
    }
    return { line, cells, malformed };
  }

  return {
    path: file.path,
    headers,
    presumesPoint: true,
    async *rows() {
      for await (const lines of readJsonLines(file, encoding)) yield lines.map(toRow);
    },
  };
}

async function* readJsonLines(file: InputFile, encoding?: string): AsyncGenerator<JsonLine[]> {
  for await (const { firstLine, text } of readPassages(file, encoding)) {
    yield text.split("\n").flatMap((padded, index) => {
      // Passing over brackets and commas also reads an array that has an object to a line.
      const json = padded.trim().replace(/^\[\s*/, "");
      return json === "" || json === "]" ? [] : { line: firstLine + index, record: parseRecord(json) };
    });
  }
}

function parseRecord(json: string): Record<string, unknown> | undefined {
  if (!json.startsWith("{")) return undefined;
  const object = json.endsWith("}") ? json : json.replace(/[,\]]$/, "");
  try {
    return JSON.parse(/[:\s-](\d{16}|NaN|Inf)/.test(object) ? quoteOddNumbers(object) : object) as Record<
      string,
      unknown
    >;
  } catch {
    return undefined;
  }
}

/** A double holds 15 digits, so two long ids could otherwise become one; and Python writes NaN, which is not JSON. */
function quoteOddNumbers(json: string): string {
  return json.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|[-+.\w]+/g, (token) => {
    if (token === "NaN") return "null";
    return /^-?(\d{16,}|Infinity)$/.test(token) ? `"${token}"` : token;
  });
}

function toCell(value: unknown): Cell {
  if (typeof value === "number") return value;
  if (typeof value === "string") return value.trim();
  return value === null ? "" : JSON.stringify(value);
}

function notJsonLines(path: string, cause: string): UserError {
  return new UserError(`${path} ${cause}; save it as JSON Lines, with each row as one object on a line of its own.`);
}
