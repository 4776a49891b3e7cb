// Each quick way of reading must agree with the careful one that it stands in for.
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { openSheet } from "../../src/files/formats/open-sheet.js";
import { readNumber } from "../../src/files/values/numbers.js";
import { plainNumber, plainTime } from "../../src/files/values/plain.js";
import { readTime } from "../../src/files/values/times.js";
import { file, parquet, read, vehicle } from "./support.js";

const COLUMNS = { vehicle, id: { header: "id", type: "text" }, n: { header: "n", type: "number" } };
const sheetOf = (path) => openSheet(path, ["vehicle_id", "id", "n"], {});
const joined = (...parts) => fc.tuple(...parts).map((texts) => texts.join(""));
const oneOf = (...texts) => fc.constantFrom(...texts);
const digits = (most) => fc.stringMatching(new RegExp(`^\\d{0,${most}}$`));
const upTo = (most) => fc.nat(most).map((value) => String(value).padStart(2, "0"));
/** With digits on both sides, which a reader must not stray into. */
const within = (text) => [Buffer.from(`12${text}34`), 2, 2 + text.length];

test("a regular file is read by its scan alone", async () => {
  const text = 'Title\r\n\r\nvehicle_id;id;n\r\n"v"; é ;1,5\r\nvehicle_id;id;n\r\nv;"a""b";NA\r\n\r\n';
  const stored = await parquet("SELECT 'v' AS vehicle_id, 'é' AS id, 1.5::DOUBLE AS n");
  for (const path of [file(text), file(gzipSync(text), ".csv.gz"), stored]) {
    const sheet = await sheetOf(path);
    const rows = vi.spyOn(sheet, "rows");
    expect((await read(sheet, {}, COLUMNS))[0]).toMatchObject({ id: "é", n: 1.5 });
    // Once, for the sample that shows the file's habits.
    expect(rows).toHaveBeenCalledTimes(1);
  }
});

test("any text gives the same rows, or the same refusal, with a scan and without", () => {
  const usual = oneOf(
    "v",
    "w",
    "1",
    "2.5",
    "",
    "NA",
    '"v"',
    '"a,b"',
    '"a""b"',
    " v ",
    "é",
    "'=1",
    '="07"',
    "# x",
    "\u00a0v",
  );
  const strange = oneOf('"a\nb"', ' "v"', '"', 'a"b', "\r", "\0", "\ufffd", "a,b", "1.2E+17");
  const cell = fc.oneof({ arbitrary: usual, weight: 12 }, { arbitrary: strange, weight: 1 });
  const row = fc.tuple(cell, cell, cell).map((cells) => cells.join());
  const line = joined(
    fc.oneof(row, row, row, oneOf("", ",,", "# note,,", "Vehicle ID,id,N")),
    oneOf("\n", "\n", "\r\n"),
  );
  const outcome = (reading) => reading.catch(({ message }) => message);
  return fc.assert(
    fc.asyncProperty(fc.array(line, { maxLength: 8 }), oneOf("", "v,last,3"), async (lines, last) => {
      const path = file(`vehicle_id,id,n\n${lines.join("")}${last}`);
      const readWith = async (change) => read({ ...(await sheetOf(path)), ...change }, {}, COLUMNS);
      expect(await outcome(readWith({}))).toEqual(await outcome(readWith({ scan: undefined })));
    }),
    { seed: 1, numRuns: 400 },
  );
});

test("a scan that stops far into a file loses no row and repeats none", async () => {
  const lines = Array.from({ length: 60_000 }, (_, n) => (n === 40_000 ? `v,"two\nlines",${n}` : `v,t${n},${n}`));
  const rows = await read(file(`vehicle_id,id,n\n${lines.join("\n")}`), {}, COLUMNS);
  expect(rows.length).toBe(60_000);
  expect(rows.findIndex(({ n, line }, at) => n !== at || line !== at + (at > 40_000 ? 3 : 2))).toBe(-1);
});

test("a plain number is the same to the last bit", () => {
  const text = joined(
    oneOf("", "-", "+"),
    digits(12),
    oneOf("", ".", ","),
    digits(12),
    oneOf("", "", "", "e0", "E-7", "x"),
  );
  let plain = 0;
  fc.assert(
    fc.property(text, oneOf("point", "comma", undefined), (written, mark) => {
      const value = plainNumber(...within(written), mark);
      if (Number.isNaN(value)) return;
      plain++;
      for (const either of mark ? [mark] : ["point", "comma"]) expect(value).toBe(readNumber(written, either));
    }),
    { seed: 1, numRuns: 5_000 },
  );
  expect(plain).toBeGreaterThan(1_000);
});

test("a plain time is the same to the millisecond", () => {
  const [dash, colon] = [oneOf("-"), oneOf(":")];
  const date = joined(oneOf("2024", "2023", "1969", "1899"), dash, upTo(13), dash, upTo(32));
  const clock = joined(upTo(25), colon, upTo(61), colon, upTo(61), fc.oneof(oneOf(""), joined(oneOf("."), digits(7))));
  const offset = joined(oneOf("+", "-"), upTo(15), fc.oneof(oneOf(""), joined(oneOf("", ":"), upTo(61))));
  const text = fc.oneof(
    joined(date, oneOf("T", " "), clock, fc.oneof(oneOf("", "Z", "x"), offset)),
    fc.stringMatching(/^[12]\d{9}(\d{3})?$/),
  );
  let plain = 0;
  fc.assert(
    fc.property(text, (written) => {
      const value = plainTime(...within(written));
      if (Number.isNaN(value)) return;
      plain++;
      expect({ ms: Math.floor(value), isWallClock: !Number.isInteger(value) }).toEqual(readTime(written, "dmy"));
    }),
    { seed: 1, numRuns: 5_000 },
  );
  expect(plain).toBeGreaterThan(1_000);
});
