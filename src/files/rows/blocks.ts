import { doublesOf, type Engine } from "../engine.js";
import { SQL_NAN } from "../sql.js";
import type { Odd, Staged } from "./stage.js";
import { travelsAsText } from "./plain-sql.js";

const BATCH_ROWS = 20_000;
const MAX_BATCH_ROWS = 200_000;

/** A run of a staged table's rows, column by column. */
export interface Block {
  lines: Float64Array;
  /** For each field. NaN and null are empty. */
  values: (Float64Array | (string | null)[])[];
  odd: OddRow[];
}

/** `position` counts from the start of the block. */
export type OddRow = [position: number, line: number, odd: Odd];

/** A staged table's rows from `start`, which are `count` of each vehicle's in turn. */
interface Span {
  start: number;
  length: number;
  runs: [vehicle: string, count: number][];
}

/** The rows of a staged table in order. DuckDB fetches each block while the one before is being used. */
export async function* readBlocks(engine: Engine, staged: Staged): AsyncGenerator<Block> {
  let ahead: Promise<Block> | undefined;
  try {
    for (const span of await planSpans(engine, staged)) {
      const current = await ahead;
      ahead = fetchBlock(engine, staged, span);
      // Its failure is met at the next await, and must not count as unhandled until then.
      ahead.catch(() => undefined);
      if (current) yield current;
    }
    if (ahead) yield await ahead;
  } finally {
    await Promise.allSettled([ahead]);
  }
}

export async function* readOddRows(engine: Engine, { table, count }: Staged): AsyncGenerator<OddRow[]> {
  const step = 5 * BATCH_ROWS;
  for (let start = 0; start < count; start += step) yield await fetchOddRows(engine, table, start, step);
}

async function planSpans(engine: Engine, { table }: Staged): Promise<Span[]> {
  const vehicles = await engine.json<Span["runs"] | null>(`
    SELECT to_json(list(json_array(vehicle, size) ORDER BY vehicle))
    FROM (SELECT vehicle, count(*) AS size FROM ${table} GROUP BY vehicle)`);
  const spans: Span[] = [];
  let start = 0;
  for (const [vehicle, size] of vehicles ?? []) {
    for (let left = size; left > 0; left -= MAX_BATCH_ROWS) {
      const count = Math.min(left, MAX_BATCH_ROWS);
      if ((spans.at(-1)?.length ?? BATCH_ROWS) >= BATCH_ROWS) spans.push({ start, length: 0, runs: [] });
      const span = spans.at(-1)!;
      span.runs.push([vehicle, count]);
      span.length += count;
      start += count;
    }
  }
  return spans;
}

async function fetchBlock(engine: Engine, { table, fields, group }: Staged, span: Span): Promise<Block> {
  const rows = rowsOf(table, span.start, span.length);
  const numeric = fields.flatMap((field, index) => (travelsAsText(field) ? [] : `v${index}`));
  const [lines, ...numbers] = await fetchDoubles(engine, ["line", ...numeric], rows, span.length);
  const values: Block["values"] = [];
  for (const [index, field] of fields.entries()) {
    if (index === group) values.push(repeated(span));
    else if (!travelsAsText(field)) values.push(numbers.shift()!);
    else values.push(await engine.json(`SELECT to_json(list(v${index} ORDER BY rowid)) FROM ${rows}`));
  }
  return { lines, values, odd: await fetchOddRows(engine, table, span.start, span.length) };
}

async function fetchDoubles(engine: Engine, names: string[], rows: string, length: number): Promise<Float64Array[]> {
  const columns = names.map(() => new Float64Array(length));
  const select = names.map((name) => `coalesce(${name}::DOUBLE, ${SQL_NAN})`);
  let filled = 0;
  for await (const chunk of engine.chunks(`SELECT ${select.join(", ")} FROM ${rows}`)) {
    columns.forEach((column, index) => column.set(doublesOf(chunk, index), filled));
    filled += chunk.rowCount;
  }
  if (filled !== length) throw new Error(`DuckDB gave ${filled} of ${length} rows.`);
  return columns;
}

async function fetchOddRows(engine: Engine, table: string, start: number, length: number): Promise<OddRow[]> {
  const rows = await engine.json<OddRow[] | null>(`
    SELECT '[' || string_agg(concat('[', rowid - ${start}, ',', line, ',', odd, ']'), ',' ORDER BY rowid) || ']'
    FROM ${rowsOf(table, start, length)} AND odd IS NOT NULL`);
  return rows ?? [];
}

function rowsOf(table: string, start: number, length: number): string {
  return `${table} WHERE rowid >= ${start} AND rowid < ${start + length}`;
}

function repeated({ runs, length }: Span): string[] {
  const vehicles = new Array<string>(length);
  let at = 0;
  for (const [vehicle, count] of runs) vehicles.fill(vehicle, at, (at += count));
  return vehicles;
}
