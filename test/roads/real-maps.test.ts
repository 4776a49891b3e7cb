import { readFileSync } from "node:fs";
import Papa from "papaparse";
import { beforeAll, expect, test } from "vitest";
import { chunksOf, groupBy, sumOf } from "../../src/common/collections.js";
import { Dice } from "../../src/learn/dice.js";
import { metresBetween } from "../../src/roads/geometry.js";
import { xOf, yOf } from "../../src/roads/grid.js";
import { Region } from "../../src/roads/matching/region.js";
import { RoadMap } from "../../src/roads/road-map.js";
import { findSpeeding } from "../../src/roads/speeding.js";
import { importMap } from "../../src/roads/stored-maps.js";
import { TileCache } from "../../src/roads/tile-cache.js";
import { cutTrips } from "../../src/telemetry/points/cut-trips.js";
import { describeDrive } from "../../src/telemetry/points/describe-drive.js";
import { loadPointsWithin } from "../../src/telemetry/points/point-table.js";
import { countedTracks } from "../../src/telemetry/points/tracks.js";
import { allTime } from "../../src/telemetry/trip.js";
import { useBook } from "../ingest/book.js";
import { chance } from "../ingest/chance.js";
import { dataset, describeRealData } from "../support/datasets.js";
import { CURITIBA, flipped } from "../telemetry/tracks.js";
import { eventsIn } from "./county.js";
import { drawRoute, driveAlong, placesOf, scattered } from "./drives.js";

/** With TELERISK_FIGURES set, the figures of docs/maps.md are printed. */
const report = (...figures) => process.env.TELERISK_FIGURES && console.log(...figures);
const percent = (share) => `${(100 * share).toFixed(1)}%`;

describeRealData("real maps", () => {
  const book = useBook();
  const maps = {};
  beforeAll(async () => {
    for (const name of ["andorra", "liechtenstein", "curitiba"]) {
      report((maps[name] = await importMap(book.store, dataset(`maps/${name}.osm.pbf`))));
    }
  });

  test.each(["andorra", "liechtenstein", "curitiba"])("simulated drives in %s with 10 m of noise", async (name) => {
    const places = placesOf(
      await book.site.sql("SELECT * FROM map_tiles WHERE map_id = $1 ORDER BY tile", [maps[name].id]),
    );
    const [map, dice] = [await RoadMap.current(book.store), new Dice(1, 0)];
    const drives = Array.from({ length: 30 }, () => driveAlong(drawRoute(places, dice), Date.UTC(2024, 0, 1)));
    for (const [interval, least] of [
      [1, 0.97],
      [30, 0.9],
    ]) {
      let [trueM, rightM, foundM, events] = [0, 0, 0, 0];
      for (const drive of drives) {
        const seconds = drive.slice(0, drive.length - ((drive.length - 1) % interval));
        const points = seconds
          .filter((_, second) => second % interval === 0)
          .map((place) => ({ ...scattered(place, 10, dice), speedKmh: null, heading: null }));
        const found = await Promise.all(cutTrips(points).map((track) => describeDrive(track, track.length, map)));
        const legs = found.flatMap(({ trip }) => trip.details.legs);
        for (const { at, metres, road } of seconds) {
          trueM += metres;
          if (legs.find(({ endedAt }) => at <= endedAt)?.roadType === road.type) rightM += metres;
        }
        foundM += 1000 * sumOf(legs, ({ distanceKm }) => distanceKm);
        events += sumOf(found, ({ events }) => events.length);
      }
      report(
        name,
        interval,
        "s:",
        trueM / 1000,
        "km; right kind",
        percent(rightM / trueM),
        "distance",
        percent(foundM / trueM),
        events,
      );
      expect(rightM / trueM).toBeGreaterThan(least);
      expect(Math.abs(foundM / trueM - 1)).toBeLessThan(0.03);
      expect(events).toBe(0);
    }
  });

  test("andorra.gpx is refused for having no times, and with times is one connected route", async () => {
    const [path, options] = [
      dataset("gps/andorra.gpx"),
      { timeZone: "Europe/Andorra", constants: { vehicle_id: "a" } },
    ];
    await expect(book.importFile("points", path, options)).rejects.toThrow("andorra.gpx has no times");

    let [before, metres] = [undefined, 0];
    const timed = readFileSync(path, "utf8").replace(/<trkpt lat="(.*?)" lon="(.*?)">/g, (tag, latitude, longitude) => {
      const place = { latitude: +latitude, longitude: +longitude };
      metres += metresBetween(before ?? place, (before = place));
      return `${tag}<time>${new Date(Date.UTC(2024, 0, 1) + 100 * metres).toISOString()}</time>`;
    });
    await book.importFile("points", book.site.write("timed.gpx", timed), options);
    const [trip, ...others] = await book.site.sql("SELECT distance_km, details FROM trips");
    report(metres, JSON.stringify(trip));
    expect(others).toEqual([]);
    expect(trip.details.quality.matchedKm).toBeCloseTo(trip.distance_km, 2);
    expect(Math.abs((1000 * trip.distance_km) / metres - 1)).toBeLessThan(0.03);
  });

  test("an NMEA log gives a point for each RMC sentence", async () => {
    const path = dataset("gps/track.nmea");
    const { read, stored } = await book.importFile("points", path, { timeZone: "UTC", constants: { vehicle_id: "a" } });
    report(read, stored, await book.trips("started_at::text, distance_km"));
    expect([read, stored]).toEqual(Array(2).fill(readFileSync(path, "latin1").match(/GPRMC,[\d.]+,A/g).length));
  });

  test("dirty copies of Curitiba's points, sent in batches, change no distance and no event", async () => {
    const outcome = async () => [await book.trips("distance_km"), await eventsIn(book)];
    await book.importFile("points", dataset("gps/curitiba-B.csv"), CURITIBA.options);
    const clean = await outcome();
    const stored = await loadPointsWithin(book.store, { key: (await book.vehicle("B")).key, ...allTime() });
    const points = stored.map((point) => ({ ...point, vehicleId: "B", recordedAt: new Date(point.at) }));
    const { below, shuffled } = chance(1);
    const spoilers = [
      (point) => point,
      flipped,
      (point) => ({ ...point, latitude: -point.latitude }),
      (point) => ({ ...point, latitude: 0, longitude: 0 }),
      ...[-1024 * 7, -3653, 36_525].map((days) => (point) => ({
        ...point,
        recordedAt: new Date(point.at + days * 86_400_000),
      })),
    ];
    const dirty = shuffled([
      ...points,
      ...spoilers.flatMap((spoil) => points.filter(() => below(20) === 0).map(spoil)),
    ]);
    await book.clear();
    for (const batch of chunksOf(dirty, 3000)) await book.record("points", batch, CURITIBA.options);
    expect(clean[1].length).toBeGreaterThan(0);
    expect(await outcome()).toEqual(clean);
  });

  test("Curitiba's trips on its map, and their limits against the city's own", async () => {
    const [map, compared, kms] = [await RoadMap.current(book.store), [], []];
    const tiles = new TileCache([maps.curitiba.id]);
    await tiles.load(
      book.store,
      (await book.lines(`SELECT tile FROM map_tiles WHERE map_id = '${maps.curitiba.id}'`)).map(Number),
    );
    const nearestLimitTo = ({ latitude, longitude }) =>
      new Region(book.store, tiles).spotsNear(xOf(longitude), yOf(latitude), 50).sort((a, b) => a.awayM - b.awayM)[0]
        ?.edge.forward.limitKmh;
    for (const driver of "AB") {
      const path = dataset(`gps/curitiba-${driver}.csv`);
      await book.importFile("points", path, CURITIBA.options);
      const { data } = Papa.parse(readFileSync(path, "utf8"), { header: true, skipEmptyLines: true });
      const rows = new Map(data.map((row) => [`${+row.LAT.replace(",", ".")} ${+row.LONG.replace(",", ".")}`, row]));
      for await (const { trip, track } of countedTracks(book.store, {
        key: (await book.vehicle(driver)).key,
        ...allTime(),
      })) {
        kms.push(trip.distanceKm);
        report(trip.distanceKm, trip.speedingCount, JSON.stringify(trip.details.quality));
        const route = await map.match(track);
        const spells = findSpeeding(track, route);
        track.forEach(({ latitude, longitude }, fix) => {
          const [{ LIMITE_VEL, NOME_RUA }, road] = [rows.get(`${latitude} ${longitude}`), route.roadAt(fix)];
          if (fix === 0 || LIMITE_VEL === "NPI") return;
          const ours = road && !road.isGuessed ? road.limitKmh : null;
          compared.push({
            isAccused: spells.some(({ first }) => first === fix),
            kmh: track[fix].speedKmh,
            city: +LIMITE_VEL,
            ours,
            street: NOME_RUA,
            nearestLimit: nearestLimitTo({ latitude, longitude }),
            metres: route.metres[fix] - route.metres[fix - 1],
          });
        });
      }
    }
    const kmOf = (points) => sumOf(points, ({ metres }) => metres) / 1000;
    const stated = compared.filter(({ ours }) => ours !== null);
    const [same, differing] = [true, false].map((agrees) =>
      stated.filter(({ ours, city }) => (ours === city) === agrees),
    );
    report(
      "km with the city's limit",
      kmOf(compared),
      "and ours",
      kmOf(stated),
      "same",
      kmOf(same),
      "by points",
      same.length / stated.length,
    );
    report(
      "spells",
      compared.filter(({ isAccused }) => isAccused).map(({ kmh, ours, city }) => [kmh, ours, city].join(" ")),
    );
    report("ours lower", kmOf(differing.filter(({ ours, city }) => ours < city)));
    for (const describe of [
      ({ city, ours }) => `${city} ${ours}`,
      ({ city, ours, street }) => `${street}: ${city} ${ours}`,
    ]) {
      const groups = [...groupBy(differing, describe)].map(([name, points]) => [+kmOf(points).toFixed(2), name]);
      report(
        groups
          .sort(([a], [b]) => b - a)
          .slice(0, 20)
          .join("\n"),
      );
    }
    // Speeds miss a creep, and straight lines add every wobble, so the truth lies between.
    const isBetween = (km, trip) => CURITIBA.speedometerKm[trip] < km && km < 1.005 * CURITIBA.straightKm[trip];
    expect(kms.map(isBetween)).toEqual(Array(6).fill(true));
    // Where the two differ, it is the sources that do: the road nearest to the fix has our limit, and not the city's.
    const nearest = differing.filter(({ ours, nearestLimit }) => ours === nearestLimit);
    report("of the differing, on the nearest road", kmOf(nearest) / kmOf(differing));
    const arguable = differing.filter(({ city, nearestLimit }) => city === nearestLimit);
    report("and where the nearest has the city's", kmOf(arguable) / kmOf(differing));
    expect(kmOf(arguable) / kmOf(differing)).toBeLessThan(0.1);
    expect(kmOf(same) / kmOf(stated)).toBeGreaterThan(0.5);
  });
});
