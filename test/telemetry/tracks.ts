const KM_PER_DEGREE = 111.19508;

/** A mutation's points of a drive due north, in legs of [minutes, km/h], with a report every so many seconds. */
export function track(
  seconds,
  legs,
  { latitude = 45, longitude = 9, from = "2024-03-01T08:00Z", readings = false } = {},
) {
  const points = [];
  let [second, km] = [0, 0];
  const report = (speedKmh) =>
    points.push({
      vehicleId: "a",
      recordedAt: new Date(Date.parse(from) + second * 1000),
      latitude: latitude + km / KM_PER_DEGREE,
      longitude,
      ...(readings && { speedKmh }),
    });
  report(legs[0][1]);
  for (const [minutes, kmh] of legs) {
    for (const end = second + minutes * 60; second < end;) {
      km += kmh / 3600;
      if (++second % seconds === 0) report(kmh);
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

export const CURITIBA = {
  options: {
    column: ["vehicle_id=DRIVER", "recorded_at=DAY+PR", "speed_kmh=SPD_KMH"],
    dateOrder: "dmy",
    timeZone: "America/Sao_Paulo",
  },
  // From test/reference/curitiba.py. The fourth log sums to 7.37 km, but its last 0.24 km is the fix of a parked car.
  straightKm: [13.6, 6.1, 2.8, 7.13, 18.7, 25.6],
  /** The device's own speeds, summed over time. They owe nothing to its positions, or to the map. */
  speedometerKm: [13.52, 6.01, 2.57, 6.85, 18.34, 24.94],
};
