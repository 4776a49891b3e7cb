import iconv from "iconv-lite";
import { UserError } from "../../common/errors.js";
import { MAX_LINE_LENGTH, MEGABYTE } from "../limits.js";
import { quote } from "../wording.js";
import { type InputFile, readBytes } from "./bytes.js";

const CHUNK_BYTES = MEGABYTE / 4;

/** Not a final CR, which may be half of a line end and waits for the next piece, nor one behind a formula guard. */
const OTHER_LINE_END = /\r(?<!"'+\r)(?:\r?\n|(?!\r?$))/g;

/** Whole lines, joined by "\n" whatever ended them in the file, with none after the last. */
export interface Passage {
  firstLine: number;
  text: string;
}

export async function* readPassages(file: InputFile, encoding = "utf-8"): AsyncGenerator<Passage> {
  let firstLine = 1;
  let rest = "";
  for await (const piece of decode(file, encoding)) {
    const text = (rest + piece).replace(OTHER_LINE_END, "\n");
    const end = text.lastIndexOf("\n");
    checkText(file.path, { firstLine, text }, encoding);
    rest = text.slice(end + 1);
    if (end < 0) continue;
    yield { firstLine, text: text.slice(0, end) };
    firstLine += countLineBreaks(text);
  }
  if (rest !== "") yield { firstLine, text: rest.replace(/\r+$/, "") };
}

export function countLineBreaks(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

export async function* decode(file: InputFile, encoding: string): AsyncGenerator<string> {
  if (!iconv.encodingExists(encoding)) {
    throw new UserError(
      `Cannot read ${file.path} as ${quote(encoding)}, which is no known encoding; pass one such as --encoding windows-1252.`,
    );
  }
  const decoder = iconv.getDecoder(encoding);
  for await (const bytes of readBytes(file, CHUNK_BYTES)) yield decoder.write(bytes);
  yield decoder.end() ?? "";
}

function checkText(path: string, { firstLine, text }: Passage, encoding: string): void {
  const lineAt = (index: number): number => firstLine + countLineBreaks(text.slice(0, index));
  if (text.includes("\0")) {
    throw new UserError(
      `${path} is binary, not ${encoding} text, on line ${lineAt(text.indexOf("\0"))}; save it as CSV or, if it is "Unicode text", pass --encoding utf-16.`,
    );
  }
  if (text.includes("\ufffd")) {
    throw new UserError(
      `${path} is not ${encoding} text on line ${lineAt(text.indexOf("\ufffd"))}; save it as UTF-8 or state its encoding, such as --encoding windows-1252.`,
    );
  }
  // Only the first line can have grown over several pieces.
  if (text.length > MAX_LINE_LENGTH && text.lastIndexOf("\n", MAX_LINE_LENGTH) < 0) {
    throw new UserError(
      `Line ${firstLine} of ${path} is longer than ${MAX_LINE_LENGTH / MEGABYTE} MB; save it with one row to a line.`,
    );
  }
}
