const KM_PER_DEGREE = 111.19508;

/** A mutation's points of a drive due north, in legs of [minutes, km/h], with a report every so many seconds. */
export function track(seconds, legs, { latitude = 45, longitude = 9, from = "2024-03-01T08:00Z" } = {}) {
  const points = [];
  let [second, km] = [0, 0];
  const report = () =>
    points.push({
      vehicleId: "a",
      recordedAt: new Date(Date.parse(from) + second * 1000),
      latitude: latitude + km / KM_PER_DEGREE,
      longitude,
    });
  report();
  for (const [minutes, kmh] of legs) {
    for (const end = second + minutes * 60; second < end;) {
      km += kmh / 3600;
      if (++second % seconds === 0) report();
    }
  }
  return points;
}

export const flipped = (point) => ({ ...point, longitude: -point.longitude });

/** Each point up to so many metres out, north or south and east or west. */
export function wandering({ below }, points, metres) {
  const error = () => (below(2 * metres + 1) - metres) / 1000 / KM_PER_DEGREE;
  return points.map((point) => ({
    ...point,
    latitude: point.latitude + error(),
    longitude: point.longitude + error(),
  }));
}
