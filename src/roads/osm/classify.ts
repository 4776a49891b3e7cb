import type { Rank, Road, RoadType } from "../road.js";
import type { Tags } from "./blocks.js";
import { defaultLimit, statedLimit, statedZone } from "./limits.js";

/** A way that has none of these is no road. */
export const ROAD_KEYS = ["highway", "route"];

const RANK_OF_HIGHWAY = new Map<string | undefined, Rank>([
  ...(["motorway", "trunk", "primary", "secondary", "tertiary"] as const).flatMap((rank) =>
    [rank, `${rank}_link`].map((highway) => [highway, rank] as const),
  ),
  ...["unclassified", "residential", "road"].map((highway) => [highway, "street"] as const),
  ...["living_street", "service"].map((highway) => [highway, "access"] as const),
]);

/** 35 mph. */
const FASTEST_URBAN_KMH = 57;
const SLOWEST_EXTRAURBAN_KMH = 80;
/** 55 mph. */
const SLOWEST_HIGHWAY_KMH = 88;

/** Undefined for a way that is not for cars. */
export function rankOf(tags: Tags): Rank | undefined {
  const takesCars = (tags.motorcar ?? tags.motor_vehicle) !== "no";
  if (tags.route === "ferry" || tags.route === "shuttle_train") return takesCars ? "ferry" : undefined;
  return tags.area === "yes" ? undefined : RANK_OF_HIGHWAY.get(tags.highway);
}

export function isResidential({ highway }: Tags): boolean {
  return highway === "residential" || highway === "living_street";
}

export interface Surroundings {
  country: string | null;
  isBuiltUp: boolean;
}

/** The road in the order of the way's nodes, and against it. */
export function roadsOf(tags: Tags, { country, isBuiltUp }: Surroundings): [Road, Road] {
  const rank = rankOf(tags)!;
  const limits = [statedLimit(tags, "forward"), statedLimit(tags, "backward")];
  const flow = flowOf(tags);
  const type = typeOf(tags, limits[0] ?? limits[1], flow !== 0, isBuiltUp);
  const roadOf = (limit: number | undefined, isWrongWay: boolean): Road => ({
    type,
    rank,
    limitKmh: limit ?? defaultLimit(country, type),
    isGuessed: limit === undefined || rank === "ferry",
    isWrongWay,
  });
  return [roadOf(limits[0], flow < 0), roadOf(limits[1], flow > 0)];
}

function typeOf(tags: Tags, limit: number | undefined, isOneWay: boolean, isBuiltUp: boolean): RoadType {
  const rank = rankOf(tags);
  if (rank === "ferry") return "unknown";
  const isFastDualCarriageway = rank === "trunk" && isOneWay && (limit ?? 0) >= SLOWEST_HIGHWAY_KMH;
  if (rank === "motorway" || tags.motorroad === "yes" || isFastDualCarriageway) return "highway";
  const zone = statedZone(tags);
  if (zone) return zone;
  // A slip road is slow wherever it is.
  if (limit !== undefined && limit <= FASTEST_URBAN_KMH && !tags.highway?.endsWith("_link")) return "urban";
  if (limit !== undefined && limit >= SLOWEST_EXTRAURBAN_KMH) return "extraurban";
  return isBuiltUp || tags.highway === "living_street" ? "urban" : "extraurban";
}

/** 1 if traffic goes only in the order of the nodes, -1 if only against it, and 0 if both ways. */
function flowOf({ oneway, highway, junction }: Tags): number {
  if (oneway === undefined) return Number(highway === "motorway" || junction === "roundabout");
  return ["yes", "true", "1"].includes(oneway) ? 1 : ["-1", "reverse"].includes(oneway) ? -1 : 0;
}
