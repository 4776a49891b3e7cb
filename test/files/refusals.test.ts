import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { file, folder, keepEngineRunning, newPath, parquet, read, refusal } from "./support.js";

keepEngineRunning();

const HEADER = "vehicle_id,started_at,distance_km";
const ROW = "a,2024-03-01T08:00:00Z,1\n";
const LONG = `${HEADER},unused\n${ROW.replace("\n", ",x\n").repeat(20_000)}`;

test.each([
  ["an empty file", "", /^bad.csv is empty/],
  ["only empty lines", "\n \n", /^bad.csv is empty/],
  ["a picture", Buffer.from("89504e470d0a1a0a0000000d", "hex"), /^bad.csv is binary/],
  ["UTF-16", Buffer.from(`\ufeff${HEADER}`, "utf16le"), /--encoding utf-16/],
  [
    "Latin-1 far down",
    Buffer.from(`${LONG}${ROW.trim()},é\n`, "latin1"),
    /not utf-8 text on line 20002; .* --encoding/,
  ],
  ["a gzip cut short", gzipSync(LONG).subarray(0, -20), /cut short/],
  ["a workbook cut short", "PK\x03\x04abc", /cut short/],
  ["an old workbook", Buffer.from("d0cf11e0a1b11ae1", "hex"), /save it as plain xlsx/],
  [
    "a missing column",
    "vehicle_id,when,distance_km\n",
    /no column started_at among its headers "vehicle_id", "when", "distance_km"; pass --column started_at=HEADER .* --header/,
  ],
  ["a doubled column", `${HEADER},Distance (km)\n`, /twice, as "distance_km" and "Distance \(km\)"/],
  ["a quote left open", `${HEADER}\n${ROW}"${ROW}${ROW}`, /quote on line 3 /],
  ["a quote left open far down", `${LONG}${ROW.trim()},"x\n${ROW}`, /quote on line 20002 /],
  ["a quote closed by another row's", `${HEADER}\n"${ROW}"b"${ROW.slice(1)}`, /quote on line 2 /],
  ["a header sorted among the rows", `${ROW}${HEADER}\n${ROW}`, /^Line 1 .* above the header on line 2/],
  ["an endless line", `${LONG}${"x".repeat(5e6)}`, /^Line 20002 of bad.csv is longer than 4 MB/],
])("%s", async (_, content, message) => {
  expect(await refusal(read(file(content, "bad.csv")))).toMatch(message);
});

test.each([
  [{ column: ["started_at"] }, /--column ours=theirs/],
  [{ column: ["begun=started_at"] }, /No column "begun" .* vehicle_id, started_at, distance_km, distance_mi/],
  [{ column: ["started_at=day+time"] }, /no column "day\+time" among/],
  [{ column: ["distance_km=distance_km", "distance_mi=distance_km"] }, /twice/],
  [{ encoding: "klingon" }, /no known encoding/],
])("the options %j", async (options, message) => {
  expect(await refusal(read(file(`${HEADER}\n${ROW}`), options))).toMatch(message);
});

test("a missing file and a folder", async () => {
  expect(await refusal(read(newPath("absent.csv")))).toMatch(/^Cannot read absent.csv, as there is no such file/);
  expect(await refusal(read(folder))).toMatch(/is a folder/);
});

test("Parquet cut short", async () => {
  const bytes = readFileSync(await parquet("SELECT 'a' AS vehicle_id"));
  expect(await refusal(read(file(bytes.subarray(0, -10), ".parquet")))).toMatch(/cut short/);
});

test("JSON that is not in lines", async () => {
  expect(await refusal(read(file('[\n  {\n    "vehicle_id": "a"\n  }\n]', ".json")))).toMatch(/save it as JSON Lines/);
});

test("a gzip that unpacks to far too much", async () => {
  const megabyte = gzipSync(`${ROW.trim()},${"x".repeat(2 ** 20)}\n`);
  const path = file(Buffer.concat([gzipSync(`${HEADER},unused\n`), ...Array(80).fill(megabyte)]), ".csv.gz");
  expect(await refusal(read(path))).toMatch(/unpacks to over 64 MB/);
});
