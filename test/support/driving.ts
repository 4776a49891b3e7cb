export const daysAfter = (date, days) => new Date(Date.parse(date) + days * 86_400_000).toISOString().slice(0, 10);

/** A row of a trips file: an hour's drive from 10:00 UTC. */
export const tripOn = (vehicle_id, date, distance_km = 30, more = {}) => ({
  vehicle_id,
  started_at: `${date}T10:00:00Z`,
  ended_at: `${date}T11:00:00Z`,
  distance_km,
  road_type: "urban",
  speeding_count: 0,
  ...more,
});

/** One such trip on each of `count` days. */
export const dailyTrips = (vehicle, from, count, km = 30, more = {}) =>
  Array.from({ length: count }, (_, day) => tripOn(vehicle, daysAfter(from, day), km, more));

export const RISK = `... on RiskAssessment { asOf probability baseLogOdds model { version } attributions { feature label value logOdds } }
  ... on Problem { code message }`;

/** A vehicle's risk and premium adjustment, over HTTP. */
export async function rating(api, id, asOf, who = "pricing") {
  const query = `query ($id: ID!, $asOf: Date) { vehicle(id: $id) {
    risk(asOf: $asOf) { ${RISK} } premiumAdjustment(asOf: $asOf) { factor premium notRated { code } } } }`;
  const { vehicle } = await api.data(who, query, { id, asOf });
  return vehicle && { ...vehicle.risk, ...vehicle.premiumAdjustment };
}

export const sum = (values) => values.reduce((total, value) => total + Number(value), 0);
