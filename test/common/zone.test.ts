import { DateTime } from "luxon";
import { expect, test } from "vitest";
import { DAY_MS, formatDay, HOUR_MS, utcDayOf } from "../../src/common/calendar.js";
import { Zone } from "../../src/common/zone.js";

test.each([
  ["Europe/Rome", "2024-03-31"],
  ["Europe/Rome", "2024-10-27"],
  ["Australia/Lord_Howe", "2024-04-07"],
  ["America/Sao_Paulo", "2018-11-04"],
  ["America/Sao_Paulo", "2019-02-17"],
  ["America/St_Johns", "2024-11-03"],
  ["Asia/Kathmandu", "2024-01-01"],
])("%s agrees with luxon around %s", (name, date) => {
  const zone = Zone.named(name);
  for (let edge = Date.parse(date) - DAY_MS; edge < Date.parse(date) + 2 * DAY_MS; edge += HOUR_MS / 2) {
    for (const instant of [edge - 1, edge]) {
      const local = DateTime.fromMillis(instant, { zone: name });
      expect(zone.offsetAt(instant)).toBe(local.offset * 60_000);
      expect(formatDay(zone.dayOf(instant))).toBe(local.toISODate());
      expect(zone.startOf(zone.dayOf(instant))).toBe(+local.startOf("day"));
      const readings = local.getPossibleOffsets().map(Number);
      expect(zone.instantOf(zone.wallClockAt(instant))).toBe(Math.min(...readings));
      expect(zone.instantOf(zone.wallClockAt(instant), instant)).toBe(instant);
    }
  }
});

test("a day that a zone skipped is empty", () => {
  const [zone, day] = [Zone.named("Pacific/Apia"), utcDayOf(new Date("2011-12-30"))];
  expect(zone.startOf(day)).toBe(zone.startOf(day + 1));
});

test.each([
  ["europe/ROME", "Europe/Rome"],
  ["Asia/Kolkata", "Asia/Kolkata"],
  ["utc", "UTC"],
  ["BST", null],
  ["+02:00", null],
  ["Europe/Atlantis", null],
])("%s is spelt %s", (name, spelling) => expect(Zone.spell(name)).toBe(spelling));
