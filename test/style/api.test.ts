// The drives here are simulated.
import { beforeAll, expect, test } from "vitest";
import { commute, useGarage } from "./support.js";

const garage = useGarage();
const RECORD = `mutation ($samples: [ObdSampleInput!]!) {
  recordObdSamples(input: { samples: $samples, timeZone: "UTC" }) { stored unchanged rejections { index reason } } }`;
const STYLE = `query ($id: ID!, $asOf: Date) { vehicle(id: $id) { drivingStyle(asOf: $asOf) {
  ... on Problem { code }
  ... on DrivingStyle { urbanAggressiveness highwayAggressiveness drives urbanPlace { percentile comparedWith } } } } }`;

let server;
beforeAll(async () => void (server = await garage.site.serve("serve --no-worker")));
const styleOf = async (id, asOf = undefined, who = "pricing") =>
  (await server.data(who, STYLE, { id, asOf })).vehicle?.drivingStyle;

test("the command and the mutation give one style, and a place that follows the fleet", async () => {
  const rows = commute("filed").map(({ recordedAt, speedKmh, rpm, massAirFlowGps }) => ({
    Time: recordedAt.toISOString().slice(11, 19),
    "Vehicle speed (km/h)": speedKmh,
    "Engine RPM": rpm,
    "MAF (g/s)": massAirFlowGps,
  }));
  garage.site.write("2024-03-01.csv", rows);
  expect(await garage.site.json("import obd 2024-03-01.csv --vehicle filed --time-zone UTC")).toMatchObject({
    stored: 1500,
  });
  const alone = await styleOf("filed");
  expect(alone.urbanPlace).toBeNull();

  const samples = [...commute("sent"), { ...commute("sent")[0], speedKmh: 999 }];
  expect((await server.data("ingest", RECORD, { samples })).recordObdSamples).toEqual({
    stored: 1500,
    unchanged: 0,
    rejections: [{ index: 1500, reason: "IMPOSSIBLE_SPEED" }],
  });
  expect(await styleOf("sent")).toEqual({ ...alone, urbanPlace: { percentile: 0, comparedWith: 1 } });

  await garage.record(commute("sent", { temper: 0.5, startedAt: Date.parse("2024-03-05") }));
  await garage.record(commute("wild", { temper: 2, startedAt: Date.parse("2024-03-05") }));
  expect((await styleOf("filed")).urbanPlace).toEqual({ percentile: 50, comparedWith: 2 });
  expect((await styleOf("wild")).urbanPlace).toEqual({ percentile: 100, comparedWith: 2 });
  expect((await styleOf("filed", "2024-03-05")).urbanPlace).toEqual({ percentile: 0, comparedWith: 1 });
});

test("a new holder's style has none of the earlier driving", async () => {
  await garage.enrol("sold", { policyholderId: "first", enrolledOn: 19_000 });
  await garage.record(commute("sold"));
  await garage.enrol("sold", { policyholderId: "second", enrolledOn: 20_000 });
  expect(await styleOf("sold", "2024-03-02")).toMatchObject({ drives: 1 });
  expect(await styleOf("sold")).toEqual({ code: "INSUFFICIENT_DATA" });
  expect(await styleOf("sold", "2024-03-02", "customer:second")).toEqual({ code: "NOT_ENROLLED" });
  expect(await styleOf("sold", "2024-03-02", "customer:first")).toBeUndefined();
});

test("only a writer may send samples", async () => {
  const { errors } = await server.ask("customer:second", RECORD, { samples: [] });
  expect(errors[0].extensions.code).toBe("FORBIDDEN");
});
