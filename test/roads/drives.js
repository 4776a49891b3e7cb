import FlatQueue from "flatqueue";
import { latitudeOf, longitudeOf, southOf, westOf } from "../../dist/roads/grid.js";
import { unpackRoad } from "../../dist/roads/road.js";
import { unpackLines } from "../../dist/roads/tile-lines.js";

const METRES_A_DEGREE = 111_195.08;
const narrowing = ({ latitude }) => Math.cos((latitude * Math.PI) / 180);

/** The places of the rows of `map_tiles`, each with the `steps` that may be taken from it. */
export function placesOf(tiles) {
  const places = new Map();
  const placeAt = (x, y) => {
    if (!places.has(`${x} ${y}`))
      places.set(`${x} ${y}`, { latitude: latitudeOf(y), longitude: longitudeOf(x), steps: [] });
    return places.get(`${x} ${y}`);
  };
  for (const { tile, lines } of tiles) {
    for (const { points, forward, backward } of unpackLines(lines)) {
      for (let at = 2; at < points.length; at += 2) {
        const [a, b] = [at - 2, at].map((x) => placeAt(westOf(tile) + points[x], southOf(tile) + points[x + 1]));
        const metres =
          METRES_A_DEGREE * Math.hypot(a.latitude - b.latitude, (a.longitude - b.longitude) * narrowing(a));
        if (!unpackRoad(forward).isWrongWay) a.steps.push({ from: a, to: b, metres, road: unpackRoad(forward) });
        if (!unpackRoad(backward).isWrongWay) b.steps.push({ from: b, to: a, metres, road: unpackRoad(backward) });
      }
    }
  }
  return [...places.values()];
}

const paceOf = ({ limitKmh, rank }) =>
  (0.9 * Math.min(limitKmh, { access: 20, street: 40, tertiary: 55 }[rank] ?? 120)) / 3.6;

/** The quickest way, to a driver with whims, from a random place to one of those 8 to 12 km along the roads. */
export function drawRoute(places, dice) {
  for (;;) {
    const [queue, reached, ends] = [new FlatQueue(), new Set(), []];
    queue.push({ place: places[Math.floor(dice.uniform() * places.length)], metres: 0 }, 0);
    while (queue.length > 0) {
      const [seconds, way] = [queue.peekValue(), queue.pop()];
      if (reached.has(way.place) || way.metres > 12_000) continue;
      reached.add(way.place);
      if (way.metres > 8000) ends.push(way);
      for (const step of way.place.steps) {
        const next = { place: step.to, metres: way.metres + step.metres, step, before: way };
        queue.push(next, seconds + (step.metres / paceOf(step.road)) * dice.between(0.5, 2));
      }
    }
    const steps = [];
    for (let way = ends[Math.floor(dice.uniform() * ends.length)]; way?.step; way = way.before) steps.push(way.step);
    if (steps.length > 0) return steps.reverse();
  }
}

/** Where a lawful driver is in each second, with the `metres` of the second before and the `road`. */
export function driveAlong(steps, from) {
  const seconds = [];
  let [clock, doneM, notedM] = [0, 0, 0];
  for (const { from: a, to: b, metres, road } of steps) {
    for (const end = clock + metres / paceOf(road); seconds.length <= end;) {
      const share = ((seconds.length - clock) * paceOf(road)) / metres;
      seconds.push({
        at: from + 1000 * seconds.length,
        latitude: a.latitude + share * (b.latitude - a.latitude),
        longitude: a.longitude + share * (b.longitude - a.longitude),
        metres: doneM + share * metres - notedM,
        kmh: 3.6 * paceOf(road),
        road,
      });
      notedM = doneM + share * metres;
    }
    [clock, doneM] = [clock + metres / paceOf(road), doneM + metres];
  }
  return seconds;
}

/** With a normal error of so many metres on each axis. */
export const scattered = (place, metres, dice) => ({
  ...place,
  latitude: place.latitude + (metres * dice.normal()) / METRES_A_DEGREE,
  longitude: place.longitude + (metres * dice.normal()) / METRES_A_DEGREE / narrowing(place),
});
