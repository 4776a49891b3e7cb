import { DuckDBInstance } from "@duckdb/node-api";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, inject } from "vitest";
import { UserError } from "../../src/common/errors.js";
import { Engine } from "../../src/files/duckdb/engine.js";
import { openRows } from "../../src/files/read-rows.js";

export const folder = mkdtempSync(join(inject("postgres").folder, "files-"));

/** Spares each small file the start of DuckDB. */
export function keepEngineRunning() {
  beforeAll(async () => {
    const engine = await Engine.acquire();
    return () => engine.release();
  });
}

let files = 0;

export function newPath(name = ".csv") {
  return join(folder, name.startsWith(".") ? `${++files}${name}` : name);
}

/** A real file with that content. `name` may be only an ending. */
export function file(content, name?) {
  const path = newPath(name);
  writeFileSync(path, content);
  return path;
}

export async function duckdb(sql) {
  const instance = await DuckDBInstance.create();
  const connection = await instance.connect();
  const rows = await (await connection.run(sql)).getRowsJson();
  connection.closeSync();
  instance.closeSync();
  return rows;
}

export async function parquet(select) {
  const path = newPath(".parquet");
  await duckdb(`COPY (${select}) TO '${path}'`);
  return path;
}

export const vehicle = { header: "vehicle_id", type: "text", required: true };

export const TRIPS = {
  vehicle,
  start: { header: "started_at", type: "time", required: true },
  km: { header: "distance_km", type: "number", required: true, aliases: ["km"], units: { distance_mi: 1.609344 } },
  note: { header: "note", type: "text" },
};

export const instant = (iso) => ({ ms: Date.parse(iso), isWallClock: false });
export const wallClock = (iso) => ({ ms: Date.parse(`${iso}Z`), isWallClock: true });
export const day = (iso) => Date.parse(iso) / 86_400_000;

export async function batchesOf(source) {
  const batches = [];
  for await (const batch of source.batches()) batches.push(batch);
  return batches;
}

export async function read(path, options = {}, columns = TRIPS) {
  const source = await openRows(path, columns, "vehicle", options);
  try {
    const rows = (await batchesOf(source)).flat();
    expect(rows.length).toBe(source.count);
    return rows;
  } finally {
    await source.close();
  }
}

/** What one column's cells are read as: each a value, or the reason for its fault. */
export async function readCells(column, cells, options = {}) {
  const text = ["vehicle_id;value", ...cells.map((cell) => `v;${cell}`)].join("\n");
  const rows = await read(file(text), options, { vehicle, value: { header: "value", ...column } });
  return rows.map(({ fault, value }) => fault?.reason ?? value);
}

/** The message of a refusal, with the file's folder left out. */
export async function refusal(work) {
  const error = await work.then(
    () => "no refusal",
    (error) => error,
  );
  expect(error).toBeInstanceOf(UserError);
  expect(error.message).toMatch(/^[^\n]+; [^\n]+\.$/);
  return error.message.replaceAll(`${folder}/`, "");
}
