// Each parser gets good input with a few seeded faults in it, and must read it or refuse it in words. FUZZ_RUNS multiplies the runs.
import { readFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import { unzipSync, zipSync } from "fflate";
import fc from "fast-check";
import writeWorkbook from "write-excel-file/node";
import { expect, test } from "vitest";
import { UserError } from "../../src/common/errors.js";
import { packageFile } from "../../src/common/package-file.js";
import { readTable } from "../../src/files/read-table.js";
import { readBif } from "../../src/learn/bayes/bif.js";
import { JunctionTree } from "../../src/learn/bayes/junction-tree.js";
import { parseMetadata, seal } from "../../src/learn/onnx/metadata.js";
import { modelProto } from "../../src/learn/onnx/proto.js";
import { Predictor } from "../../src/learn/predictor.js";
import { packSeverity } from "../../src/severity/model-file.js";
import { importSeverity } from "../../src/severity/networks.js";
import { readStructure } from "../../src/severity/training/structure-file.js";
import { file, keepEngineRunning, parquet, read } from "../files/support.js";
import { open } from "../jobs/support.js";
import { Installation } from "../support/installation.js";
import { idOf } from "./support.js";

const PIECES = [
  ..."\"'\n\r\t\0,;|{}[]()<>\\-:&*#é\ufeff",
  "/*",
  "1e999",
  "-1",
  "NaN",
  "null",
  "__proto__",
  "9".repeat(30),
  "\\u0000",
  "\\ud800",
];
const ODD_VALUES = [
  null,
  undefined,
  true,
  0,
  -1,
  0.5,
  99,
  1e15,
  "",
  "a",
  "\0",
  "__proto__",
  [],
  [[]],
  [-1],
  [0, 0],
  {},
];

/** `good` with bytes changed, cut, repeated or put in. */
function damaged(good) {
  const edit = fc.record({
    at: fc.nat(good.length),
    cut: fc.oneof(fc.nat(2), fc.nat(40), fc.constant(0), fc.nat(good.length)),
    put: fc.oneof(fc.constantFrom("", ...PIECES), fc.uint8Array({ maxLength: 3 }), fc.nat(60)),
  });
  const apply = (bytes, { at, cut, put }) =>
    Buffer.concat([
      bytes.subarray(0, at),
      typeof put === "number" ? bytes.subarray(Math.max(0, at - put), at) : Buffer.from(put),
      bytes.subarray(at + cut),
    ]);
  const flipped = fc
    .tuple(fc.nat(good.length - 1), fc.nat(255))
    .map(([at, byte]) => Buffer.from(Uint8Array.from(good).with(at, byte)));
  return fc.oneof(
    flipped,
    fc.array(edit, { minLength: 1, maxLength: 3 }).map((edits) => edits.reduce(apply, good)),
  );
}

/** `good` with one of its parts replaced. */
function altered(good) {
  const pathsIn = (value, path) => [
    path,
    ...(value && typeof value === "object"
      ? Object.keys(value).flatMap((key) => pathsIn(value[key], [...path, key]))
      : []),
  ];
  return fc
    .tuple(fc.constantFrom(...pathsIn(good, []).slice(1)), fc.constantFrom(...ODD_VALUES))
    .map(([path, value]) => {
      const copy = structuredClone(good);
      path.slice(0, -1).reduce((part, key) => part[key], copy)[path.at(-1)] = value;
      return copy;
    });
}

function survives(inputs, runs, parse) {
  const readsOrRefuses = async (input) => {
    try {
      await parse(input);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
    }
  };
  const numRuns = runs * (process.env.FUZZ_RUNS ?? 1);
  return fc.assert(fc.asyncProperty(fc.noBias(inputs), readsOrRefuses), {
    seed: 1,
    numRuns,
    timeout: 60_000,
    endOnFailure: true,
  });
}

keepEngineRunning();

const ROWS = [
  ["vehicle_id", "started_at", "distance_km", "note"],
  ["a", "2025-03-01T10:00:00+01:00", "12.5", "x"],
  ["b", "2025-03-13 09:30", "7", 'two\nlines, "quoted"'],
  ["c", "1740823200", "1e2", ""],
];
const delimited = (mark) =>
  ROWS.map((row) => row.map((cell) => (/["\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell)).join(mark)).join(
    "\r\n",
  );
const workbook = () => writeWorkbook(ROWS.map((row) => row.map((value) => ({ value })))).toBuffer();

test.for(
  Object.entries({
    ".csv": () => damaged(Buffer.from(delimited(","))),
    ".tsv": () => damaged(Buffer.from(`\ufeff${delimited("\t")}`, "utf16le")),
    ".txt": () => damaged(Buffer.from("vehicle_id started_at distance_km\na 13/03/2025 1,5\nb  01/03/2025  2")),
    ".csv.gz": () => damaged(gzipSync(delimited(";"))),
    ".jsonl": () =>
      damaged(
        Buffer.from(
          ROWS.slice(1)
            .map((row) => JSON.stringify(Object.fromEntries(ROWS[0].map((name, at) => [name, row[at]]))))
            .join("\n"),
        ),
      ),
    ".parquet": async () =>
      damaged(
        readFileSync(
          await parquet("SELECT 'a' AS vehicle_id, timestamp '2025-03-01 10:00' AS started_at, 1.5 AS distance_km"),
        ),
      ),
    ".xlsx": async () => {
      const [whole, sheet] = [await workbook(), "xl/worksheets/sheet1.xml"];
      const parts = unzipSync(whole);
      return fc.oneof(
        damaged(whole),
        damaged(Buffer.from(parts[sheet])).map((xml) => zipSync({ ...parts, [sheet]: xml })),
      );
    },
  }),
)("a damaged %s file", async ([ending, inputs]) => {
  await survives(fc.tuple(await inputs(), fc.boolean()), 40, ([bytes, asTable]) =>
    asTable ? readTable(file(bytes, ending), { expect: ["distance_km"] }) : read(file(bytes, ending)),
  );
});

const BIF = `network n { property a; } // A comment.
  variable rain { type discrete [ 2 ] { yes, "no way" }; } variable crash { type discrete [ 2 ] { bad, mild }; }
  probability ( rain ) { table 0.2, 0.8; } probability ( crash | rain ) { (yes) 0.5, 0.5; default 0.1, 0.9; }`;

test("a damaged BIF network", () =>
  survives(damaged(Buffer.from(BIF)), 2_000, (bytes) => new JunctionTree(readBif(bytes.toString()))));

test("a damaged structure file", () => {
  const good = readFileSync(packageFile("structures/paper.yaml"), "utf8").replace(/^#.*\n/gm, "");
  return survives(damaged(Buffer.from(good)), 200, (bytes) => readStructure(file(bytes, ".yaml")));
});

test("a damaged ONNX model, with its checksum made right again or not", async () => {
  const good = readFileSync(packageFile("test/learn/format-1.onnx"));
  const model = modelProto.decode(good);
  const [graph, metadata] = [
    Buffer.from(modelProto.encode({ ...model, metadataProps: [] })),
    parseMetadata(model.metadataProps),
  ];
  const inputs = fc.oneof(
    damaged(good),
    damaged(graph).map((bytes) => seal(bytes, metadata)),
    altered(metadata).map((changed) => seal(graph, changed)),
  );
  await survives(inputs, 400, (bytes) => Predictor.load(bytes));
});

test("a damaged severity model is refused, or else can be served", async () => {
  const site = await open(Installation.empty());
  const card = {
    kind: "severity",
    simulated: false,
    auc: null,
    objections: [],
    target: "crash",
    assumed: [],
    training: null,
  };
  const good = { card, network: readBif(BIF), codings: [] };
  const packed = (model) => packSeverity({ ...model, cases: [] });
  const inputs = fc.oneof(
    damaged(packed(good)),
    damaged(gunzipSync(packed(good))).map((text) => gzipSync(text)),
    altered(good).map(packed),
  );
  const [store, api] = [await site.store(), await site.serveHere()];
  await survives(inputs, 300, async (bytes) => {
    const version = await importSeverity(store, bytes);
    const { errors } = await api.ask("admin", `mutation { promoteModel(version: "${version}") { __typename } }`);
    if (errors) return expect(errors[0].extensions.code).toBe("BAD_USER_INPUT");
    await api.data(
      "admin",
      "{ severityFactors { name states parents } crashSeverity { ... on Posterior { states { state probability } } } }",
    );
  });
});

test("a damaged cursor or document gets an answer that blames the request", async () => {
  const site = await open(Installation.trained());
  const api = await site.serveHere({ TELERISK_RATE_LIMIT: "0" });
  const page = "(first: 1, after: $after) { pageInfo { endCursor } }";
  const isAnswered = async (query, variables) => {
    const { errors = [] } = await api.ask("admin", query, variables);
    expect(errors.map(({ extensions }) => extensions.code)).not.toContain("INTERNAL_SERVER_ERROR");
  };
  for (const list of [`vehicles${page}`, `jobs${page}`, `vehicle(id: "${idOf(1)}") { trips${page} }`]) {
    const query = `query ($after: String) { ${list} }`;
    const [, cursor = "MQ"] = /"endCursor":"(.*?)"/.exec(JSON.stringify(await api.data("admin", query))) ?? [];
    const place = Buffer.from(cursor, "base64url");
    const places = fc.oneof(
      damaged(place),
      altered([JSON.parse(place)]).map(([odd]) => Buffer.from(JSON.stringify(odd ?? null))),
    );
    await survives(places, 60, (bytes) => isAnswered(query, { after: bytes.toString("base64url") }));
  }
  const query = `query ($n: Int = 1, $ids: [ID!]!, $to: Date!) { vehiclesByIds(ids: $ids) { ...F } }
    fragment F on Vehicle { a: trips(first: $n) { totalCount } dailyAggregates(from: "2025-12-01", to: $to) { date } }`;
  const variables = { n: 2, ids: [idOf(1)], to: "2025-12-03" };
  await survives(damaged(Buffer.from(query)), 150, (bytes) => isAnswered(bytes.toString(), variables));
  await survives(altered(variables), 60, (odd) => isAnswered(query, odd));
});
