import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { UserError } from "../../src/common/errors.js";
import { openSheet } from "../../src/files/formats/open-sheet.js";
import { loadPointsWithin } from "../../src/telemetry/points/point-table.js";
import { allTime } from "../../src/telemetry/trip.js";
import { useBook } from "../ingest/book.js";
import { track } from "./tracks.js";

const book = useBook();
const OPTIONS = { timeZone: "Europe/Rome", constants: { vehicle_id: "a" }, maxRejected: 1 };
const importLog = (name, text) => book.importFile("points", book.site.write(name, text), OPTIONS);

async function storedPoints() {
  const points = await loadPointsWithin(book.store, { key: (await book.vehicle()).key, ...allTime() });
  return points.map((point) =>
    [new Date(point.at).toJSON(), point.latitude, point.longitude, point.speedKmh, point.heading].join(" "),
  );
}

const GPX = `<?xml version="1.0"?>
<gpx xmlns:x="urn:x"><metadata><time>2020-01-01T00:00:00Z</time></metadata>
<wpt lat="1" lon="1"><time>2024-03-01T07:00:00Z</time></wpt>
<trk><name>A &amp; B</name><trkseg>
<trkpt lat="45.123" lon="-9.5"><time>2024-03-01T08:00:00.250Z</time><speed>10</speed><course>90.5</course></trkpt>
</trkseg><trkseg>
<trkpt lon="-9.5" lat="45.124"><time> 2024-03-01T08:00:10 </time><extensions><x:speed>1.500</x:speed></extensions></trkpt>
<trkpt lat="45.125" lon="-9.5"/>
</trkseg></trk></gpx>`;

test.each([
  ["drive.gpx", GPX],
  ["drive.xml", `\ufeff${GPX.replaceAll("\n", "\r\n")}`],
  ["drive.GPX.gz", gzipSync(GPX)],
])("%s gives its track points, in UTC", async (name, text) => {
  const { reasons, files } = await importLog(name, text);
  expect([reasons, files[0].firstRejection.line]).toEqual([{ MISSING_VALUE: 1 }, 8]);
  expect(await storedPoints()).toEqual([
    "2024-03-01T08:00:00.250Z 45.123 -9.5 36 90.5",
    "2024-03-01T08:00:10.000Z 45.124 -9.5 5.4 ",
  ]);
});

const sentence = (body) =>
  `$${body}*${[...Buffer.from(body)]
    .reduce((a, b) => a ^ b)
    .toString(16)
    .toUpperCase()
    .padStart(2, "0")}`;
const NMEA = [
  "5.0,N*11",
  sentence("GPGGA,235959,4807.038,N,01131.000,E,1,08,0.9,545.4,M,46.9,M,,"),
  sentence("GPRMC,235958,V,,,,,,,290224,,,N"),
  sentence("GPRMC,235959.125,A,4807.038,N,01131.000,E,010.0,084.4,290224,003.1,W"),
  sentence("GNRMC,000001,A,0030.000,S,00001.500,W,,,010324,,,A"),
  sentence("GPRMC,000002,A,4807.038,N,01131.000,E,010.0,084.4,010324,,").replace("4807", "4907"),
  "$GPRMC,000003,A,4807.0",
].join("\r\n");

test.each([
  ["drive.nmea", NMEA],
  ["drive.txt", NMEA],
  ["noisy.log", Buffer.from(`\xff\0${NMEA}`, "latin1")],
  ["mac.nmea", NMEA.replaceAll("\n", "")],
])("%s gives its fixes, and rejects damaged sentences", async (name, text) => {
  expect(await importLog(name, text)).toMatchObject({ read: 4, reasons: { MALFORMED_ROW: 2 } });
  // 7.038 minutes are 0.1173 degrees, and 10 knots 18.52 km/h.
  expect(await storedPoints()).toEqual([
    "2024-02-29T23:59:59.125Z 48.1173 11.5166667 18.52 84.4",
    "2024-03-01T00:00:01.000Z -0.5 -0.025  ",
  ]);
});

test.each([
  ["plan.gpx", GPX.replace(/<time>.*?<\/time>/g, ""), "plan.gpx has no times"],
  ["places.gpx", "<gpx><wpt lat='1' lon='1'/></gpx>", "has no track points"],
  ["half.gpx", GPX.slice(0, -20), "cut short"],
  ["entity.gpx", `<!DOCTYPE gpx [<!ENTITY a "b">]><gpx>&a;</gpx>`, "is not GPX on line 1"],
  ["undated.nmea", NMEA.split("\n")[1], "no RMC sentence"],
])("%s is refused", (name, text, message) => expect(importLog(name, text)).rejects.toThrow(message));

test("a log with any text spliced in is read or refused", async () => {
  async function read([name, text], at, length, junk) {
    const start = at % text.length;
    const sheet = await openSheet(
      book.site.write(name, text.slice(0, start) + junk + text.slice(start + length)),
      [],
      {},
    );
    for await (const rows of sheet.rows()) expect(rows.length).toBeLessThan(6);
  }
  const check = (...change) => read(...change).catch((error) => void expect(error).toBeInstanceOf(UserError));
  const logs = fc.constantFrom(["fuzz.gpx", GPX], ["fuzz.nmea", NMEA.replace(/\*../g, "")]);
  await fc.assert(fc.asyncProperty(logs, fc.nat(), fc.nat(30), fc.string(), check), { seed: 1, numRuns: 150 });
});

test("points from a clock in the wrong decade count only while they outnumber the later ones", async () => {
  const record = (minutes, from) => book.record("points", track(60, [[minutes, 60]], { from }), { timeZone: "UTC" });
  await record(10, "2004-07-16T08:00Z");
  await record(20, "2024-03-01T08:00Z");
  expect([await book.days(), await book.owners()]).toEqual([["2024-03-01 20"], ["- 2024-03-01"]]);
  await record(30, "2004-08-01T08:00Z");
  expect(await book.days()).toEqual(["2004-07-16 10", "2004-08-01 30", "2024-03-01 20"]);
  await book.verify();
});
