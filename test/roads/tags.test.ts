import fc from "fast-check";
import { expect, test } from "vitest";
import { rankOf, roadsOf } from "../../src/roads/osm/classify.js";
import { parseLimit } from "../../src/roads/osm/limits.js";
import { packRoad, unpackRoad } from "../../src/roads/road.js";

/** Each direction as "type limit", with ? after a guess and ! after a wrong way. */
function described(text, surroundings = {}) {
  const tags = Object.fromEntries(text.split(", ").map((tag) => tag.split("=")));
  const roads = roadsOf(tags, { country: "IT", isBuiltUp: false, ...surroundings })
    .map(packRoad)
    .map(unpackRoad);
  const texts = roads.map(
    (road) => `${road.type} ${road.limitKmh}${road.isGuessed ? "?" : ""}${road.isWrongWay ? "!" : ""}`,
  );
  return [...new Set(texts)].join(", ");
}

test.each([
  ["highway=primary, maxspeed=50", "urban 50"],
  ["highway=primary, maxspeed=30 mph", "urban 48.3"],
  ["highway=primary, maxspeed=60mph", "extraurban 96.6"],
  ["highway=primary, maxspeed=RU:urban", "urban 60"],
  ["highway=primary, source:maxspeed=DE:rural", "extraurban 100"],
  ["highway=primary, maxspeed=70, zone:traffic=DE:urban", "urban 70"],
  ["highway=primary, maxspeed:type=GB:nsl_single", "extraurban 96.6"],
  ["highway=residential, maxspeed:type=DE:zone30", "urban 30"],
  ["highway=residential, zone:maxspeed=GB:20", "urban 32.2"],
  ["highway=primary, maxspeed=ZZ:urban", "urban 50?"],
  ["highway=primary, maxspeed=90;30", "extraurban 90"],
  ["highway=primary, maxspeed:forward=80, maxspeed:backward=60", "extraurban 80, extraurban 60"],
  ["highway=primary, maxspeed=80, oneway=-1", "extraurban 80!, extraurban 80"],
  ["highway=primary, maxspeed=0", "extraurban 90?"],
  ["highway=primary_link, maxspeed=40", "extraurban 40"],
  ["highway=motorway", "highway 130?, highway 130?!"],
  ["highway=motorway, oneway=no, maxspeed=none", "highway Infinity"],
  ["highway=motorway, oneway=no, maxspeed=signals, source:maxspeed=IT:motorway", "highway 130?"],
  ["highway=motorway, oneway=no, maxspeed=100, maxspeed:conditional=130 @ (19:00-06:00; Su)", "highway 130"],
  ["highway=motorway, oneway=no, maxspeed=100, maxspeed:conditional=80 @ wet", "highway 100"],
  ["highway=trunk, oneway=yes, maxspeed=110", "highway 110, highway 110!"],
  ["highway=trunk, maxspeed=90", "extraurban 90"],
])("%s is %s", (tags, roads) => expect(described(tags)).toBe(roads));

test("a road with no limit has its country's default for its surroundings, as a guess", () => {
  const surroundings = [
    {},
    { isBuiltUp: true },
    { country: "DE" },
    { country: "GB", isBuiltUp: true },
    { country: null },
  ];
  expect(surroundings.map((around) => described("highway=secondary", around))).toEqual([
    "extraurban 90?",
    "urban 50?",
    "extraurban 100?",
    "urban 48.3?",
    "extraurban 90?",
  ]);
});

test("ways that are not for cars are no roads", () => {
  const ways = [
    { highway: "footway" },
    { highway: "constructor" },
    { route: "ferry", motorcar: "no" },
    { route: "bus" },
  ];
  expect(ways.map(rankOf)).toEqual(Array(4).fill(undefined));
});

test("any text is a sane limit or none", () => {
  const text = fc.oneof(fc.string(), fc.stringMatching(/^([A-Z]{2}:)?(zone)?[\d.]{0,5} ?(mph|urban|constructor)?$/));
  const isSane = (limit) => limit === undefined || limit === Infinity || (limit >= 5 && limit <= 200);
  fc.assert(
    fc.property(text, (written) => isSane(parseLimit(written))),
    { seed: 1, numRuns: 500 },
  );
});
