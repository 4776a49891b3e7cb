export const ROAD_TYPES = ["urban", "extraurban", "highway", "unknown"] as const;
export type RoadType = (typeof ROAD_TYPES)[number];

/** From the greatest to the least. Routes prefer the greater. */
export const RANKS = ["motorway", "trunk", "primary", "secondary", "tertiary", "street", "access", "ferry"] as const;
export type Rank = (typeof RANKS)[number];

/** What a map says of a road, for one direction of travel. */
export interface Road {
  type: RoadType;
  rank: Rank;
  /** Infinity where there is none. */
  limitKmh: number;
  /** The limit is only the country's default for such a road, so nobody is held to it. */
  isGuessed: boolean;
  isWrongWay: boolean;
}

// A road is packed as its limit in tenths of a km/h or 0 for none, then 2 bits of type, 3 of rank and its two flags.

export function packRoad({ type, rank, limitKmh, isGuessed, isWrongWay }: Road): number {
  const tenths = limitKmh === Infinity ? 0 : Math.round(limitKmh * 10);
  return (tenths << 7) | (ROAD_TYPES.indexOf(type) << 5) | (RANKS.indexOf(rank) << 2) | (+isGuessed << 1) | +isWrongWay;
}

const unpacked = new Map<number, Road>();

/** Equal roads are one object. */
export function unpackRoad(code: number): Road {
  let road = unpacked.get(code);
  if (!road) {
    road = {
      type: ROAD_TYPES[(code >> 5) & 3],
      rank: RANKS[(code >> 2) & 7],
      limitKmh: (code >> 7) / 10 || Infinity,
      isGuessed: (code & 2) !== 0,
      isWrongWay: (code & 1) !== 0,
    };
    unpacked.set(code, road);
  }
  return road;
}
