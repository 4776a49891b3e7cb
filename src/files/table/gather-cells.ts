import { UserError } from "../../common/errors.js";
import type { DecimalMark } from "../columns.js";
import { type Cell, firstRows, type RawRow, type Sheet } from "../formats/sheet.js";
import { MarkEvidence } from "../values/decimal-marks.js";
import { meansNull } from "../values/words.js";
import type { ChosenColumn } from "./choose-columns.js";

const SAMPLE_ROWS = 2000;
const BLOCK_ROWS = 4096;
const PLAIN_NUMBER = /^-?\d+(?:\.\d+)?(?:e[-+]?\d\d?)?$/i;

/** A column's cells. One that has only plain numbers is kept as those, in a fraction of the memory of its text. */
export class GatheredColumn {
  readonly evidence = new MarkEvidence();
  /** Every cell, unless the column is kept as numbers. */
  readonly cells: Cell[] = [];
  /** Whether a column kept as numbers has met nothing else. */
  isPlain = true;
  private blocks: Float64Array[] = [];
  private length = 0;

  constructor(
    readonly chosen: ChosenColumn,
    readonly keepsCells: boolean,
  ) {}

  add(cell: Cell, line: number): void {
    if (this.keepsCells) return void this.cells.push(cell);
    if (this.length % BLOCK_ROWS === 0) this.blocks.push(new Float64Array(BLOCK_ROWS));
    this.blocks[this.blocks.length - 1][this.length++ % BLOCK_ROWS] =
      typeof cell === "number" ? this.finite(cell) : this.parse(cell, line);
  }

  /** Gives up the blocks, so that a wide table is never held twice. */
  takeNumbers(): Float64Array {
    const numbers = new Float64Array(this.length);
    this.blocks.forEach((block, index) =>
      numbers.set(block.subarray(0, this.length - index * BLOCK_ROWS), index * BLOCK_ROWS),
    );
    this.blocks = [];
    return numbers;
  }

  private parse(text: string, line: number): number {
    if (text === "0") return 0;
    if (PLAIN_NUMBER.test(text)) {
      if (this.evidence.proofs.point === 0) this.evidence.see(text, line);
      return this.finite(Number(text));
    }
    this.isPlain &&= meansNull(text);
    return NaN;
  }

  private finite(value: number): number {
    this.isPlain &&= Number.isFinite(value);
    return value;
  }
}

export interface Gathering {
  lines: Int32Array;
  gathered: GatheredColumn[];
}

/** The first rows say which columns are plain numbers. Any that later prove otherwise are read again. */
export async function gatherCells(sheet: Sheet, chosen: ChosenColumn[], decimal?: DecimalMark): Promise<Gathering> {
  const trial = chosen.map((column) => new GatheredColumn(column, false));
  addRows(sheet, await firstRows(sheet, SAMPLE_ROWS), trial);
  const gathered = trial.map(
    ({ chosen: column, isPlain }) => new GatheredColumn(column, !isPlain || column.type === "text"),
  );
  const lines = await readInto(sheet, gathered);

  // In a file that has decimal commas, a plain-looking 1.234 may be a thousand.
  const mayHaveCommas = decimal ? decimal === "comma" : gathered.some(({ cells }) => cells.some(hasDecimalComma));
  const isInDoubt = ({ evidence }: GatheredColumn): boolean =>
    mayHaveCommas && (evidence.proven ? decimal === "comma" : evidence.doubt !== undefined);
  const again = gathered.map((column) =>
    !column.isPlain || isInDoubt(column) ? new GatheredColumn(column.chosen, true) : undefined,
  );
  const redone = again.filter((column) => column !== undefined);
  if (redone.length > 0) await readInto(sheet, redone);
  return { lines, gathered: gathered.map((column, index) => again[index] ?? column) };
}

function hasDecimalComma(cell: Cell): boolean {
  return typeof cell === "string" && /\d,\d|\d\.\d{3}\.\d/.test(cell);
}

async function readInto(sheet: Sheet, columns: GatheredColumn[]): Promise<Int32Array> {
  const lines: number[] = [];
  for await (const rows of sheet.rows()) {
    addRows(sheet, rows, columns);
    for (const { line } of rows) lines.push(line);
  }
  return Int32Array.from(lines);
}

function addRows({ path }: Sheet, rows: RawRow[], columns: GatheredColumn[]): void {
  const broken = rows.find(({ malformed }) => malformed);
  if (broken) throw new UserError(`On line ${broken.line} of ${path}, ${broken.malformed}; mend or remove it.`);
  for (const column of columns) {
    const { source } = column.chosen;
    for (const { cells, line } of rows) column.add(cells[source] ?? "", line);
  }
}
