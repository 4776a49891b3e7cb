import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { Refusal } from "../../ingest/kind.js";
import type { Outcome } from "../../ingest/pipeline.js";
import { checkName, checkPosition } from "../../ingest/sense-checks.js";
import { metresBetween } from "../../roads/geometry.js";
import { ATTRIBUTES, faultOf } from "../attributes/catalogue.js";
import { FACT_FIELDS, type SegmentRow } from "./columns.js";
import type { Amendment } from "./segment-table.js";
import { LONGEST_SEGMENT_KM, nameKey, ROAD_USERS, STARS, starsField } from "./segment.js";

/** The codes of the second carriageway of a road, and of a motorcycle facility's two. */
const FURTHER_CARRIAGEWAYS = [2, 4, 5];

/** Gives what is to be stored, and reports the rest. */
export function screen(rows: readonly SegmentRow[], outcome: Outcome): Amendment[] {
  const earlier = new Map<string, { line: number; amendment: Amendment }>();
  return rows.flatMap((row) => {
    const reject = (refusal: Refusal): [] => (outcome.rejections.push({ ...refusal, line: row.line }), []);
    if (row.fault) return reject(row.fault);
    const amendment = amendmentOf(row);
    const refusal = checkIdentity(row) ?? checkPlace(row) ?? checkCodes(amendment);
    if (refusal) return reject(refusal);

    // Only a segment's own id, on the same road, makes a later row a correction of an earlier one.
    const twin = earlier.get(amendment.id);
    const corrects = row.id != null && twin?.amendment.road === row.road;
    if (twin && !corrects && !isDeepStrictEqual(twin.amendment, amendment)) {
      const message = `Line ${twin.line} is the same segment with other values; give each its own segment_id.`;
      return reject(new Refusal("BAD_VALUE", message));
    }
    earlier.set(amendment.id, { line: row.line, amendment });
    return amendment;
  });
}

function amendmentOf(row: SegmentRow): Amendment {
  const given = <Value>(names: readonly string[]): Record<string, Value> => {
    const cells = row as unknown as Record<string, Value | undefined>;
    // Adding zero turns -0, which Postgres would not give back, into 0.
    const plain = (cell: Value): Value => (typeof cell === "number" ? ((cell + 0) as Value) : cell);
    return Object.fromEntries(names.flatMap((name) => (cells[name] === undefined ? [] : [[name, plain(cells[name])]])));
  };
  const attributes = given<number | null>(ATTRIBUTES.map(({ name }) => name));
  const amendment: Amendment = {
    ...given(FACT_FIELDS),
    road: row.road,
    attributes,
    id: row.id ?? idOf(row, attributes),
  };
  if (row.simulated === null) amendment.simulated = false;
  // iRAP writes 0 where a rating does not apply.
  for (const field of ROAD_USERS.map(starsField)) if (amendment[field] === 0) amendment[field] = null;
  return amendment;
}

/** A segment with no id of its own is known by its place: where it starts, or else how far along its section. */
function idOf({ road, section, distanceKm, ...row }: SegmentRow, { carriageway }: Amendment["attributes"]): string {
  const place = hasPosition(row.startLatitude, row.startLongitude)
    ? [row.startLatitude!.toFixed(6), row.startLongitude!.toFixed(6)]
    : distanceKm?.toFixed(4);
  const side = FURTHER_CARRIAGEWAYS.find((code) => code === carriageway);
  return createHash("sha256")
    .update(JSON.stringify([nameKey(road), nameKey(section), side, place]))
    .digest("hex")
    .slice(0, 16);
}

/** Surveys write 0, 0 for a position that they lack. */
function hasPosition(latitude?: number | null, longitude?: number | null): boolean {
  return latitude != null && longitude != null && (latitude !== 0 || longitude !== 0);
}

function checkIdentity({
  id,
  road,
  section,
  distanceKm,
  startLatitude,
  startLongitude,
}: SegmentRow): Refusal | undefined {
  if (id == null && distanceKm == null && !hasPosition(startLatitude, startLongitude)) {
    return new Refusal("MISSING_VALUE", "A segment needs a segment_id, a position or a distance_km to be known by.");
  }
  return checkName("road", road) ?? checkName("section", section) ?? checkName("segment_id", id);
}

function checkPlace({ startLatitude, startLongitude, endLatitude, endLongitude }: SegmentRow): Refusal | undefined {
  const refusal = checkPosition(startLatitude, startLongitude) ?? checkPosition(endLatitude, endLongitude);
  if (refusal || !hasPosition(startLatitude, startLongitude) || !hasPosition(endLatitude, endLongitude)) return refusal;
  const start = { latitude: startLatitude!, longitude: startLongitude! };
  const km = metresBetween(start, { latitude: endLatitude!, longitude: endLongitude! }) / 1000;
  if (km <= LONGEST_SEGMENT_KM) return undefined;
  return new Refusal(
    "IMPOSSIBLE_DISTANCE",
    `Its ends are ${km.toFixed(1)} km apart; a segment has ${LONGEST_SEGMENT_KM} km at most.`,
  );
}

function checkCodes(amendment: Amendment): Refusal | undefined {
  for (const user of ROAD_USERS) {
    const stars = amendment[starsField(user)];
    if (stars == null || (Number.isInteger(stars) && stars >= STARS[0] && stars <= STARS[1])) continue;
    return new Refusal("BAD_VALUE", `${user}_stars is ${stars}; it must be a whole number from 1 to 5, or 0 for none.`);
  }
  for (const attribute of ATTRIBUTES) {
    const code = amendment.attributes[attribute.name];
    const fault = code == null ? undefined : faultOf(attribute, code);
    if (fault) return new Refusal("BAD_VALUE", fault);
  }
  return undefined;
}
