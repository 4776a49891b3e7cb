const METRES_A_DEGREE = 111_195;
const G = 9.80665;

/** A drive from 20 m/s, in legs of [seconds, g forward, g to the right], with so many reports a second. */
export function drive(legs, { hertz = 1, from = "2025-03-01T10:00Z", longitude = 9, heading = 350 } = {}) {
  const points = [];
  let [tick, latitude, speed] = [0, 45, 20];
  const report = () =>
    points.push({ at: Date.parse(from) + 100 * tick, latitude, longitude, speedKmh: 3.6 * speed, heading });
  report();
  for (const [seconds, forward = 0, right = 0] of legs) {
    for (let left = 10 * seconds; left > 0; left--) {
      speed += (forward * G) / 10;
      heading = (heading + (((right * G) / speed / 10) * 180) / Math.PI + 360) % 360;
      const [angle, degrees] = [(heading * Math.PI) / 180, speed / 10 / METRES_A_DEGREE];
      latitude += degrees * Math.cos(angle);
      longitude = ((longitude + (degrees * Math.sin(angle)) / Math.cos((latitude * Math.PI) / 180) + 540) % 360) - 180;
      if (++tick % (10 / hertz) === 0) report();
    }
  }
  return points;
}

/** Braking from second 20, acceleration from 43 and a turn through north from 66, with a gentle one of each after. */
export const HARSH_LEGS = [
  [20],
  [3, -0.45],
  [20],
  [3, 0.45],
  [20],
  [4, 0, 0.55],
  [20],
  [4, -0.25],
  [4, 0.25],
  [6, 0, -0.35],
  [20],
];
