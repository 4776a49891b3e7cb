import { groupBy, sumOf } from "../common/collections.js";
import { RANKING_METHODS, type RankingMethod, type RoadsCard, type UserCard } from "./card.js";
import type { RoadUser } from "./segments/segment.js";

/** The first of a ranking gets this many points, and each after it one fewer. */
const MOST_POINTS = 30;

export interface Placed {
  attribute: string;
  points: number;
}

export interface MethodRanking {
  method: RankingMethod;
  /** From the highest score. */
  attributes: (Placed & { score: number })[];
}

export interface Rankings {
  /** From the most points. */
  overall: Placed[];
  users: { roadUser: RoadUser; attributes: Placed[]; methods: MethodRanking[] }[];
}

export function rankingsOf({
  attributes,
  users,
}: Pick<RoadsCard, "attributes"> & { users: Pick<UserCard, "roadUser" | "scores">[] }): Rankings {
  const ranked = users.map(({ roadUser, scores }) => {
    const methods = RANKING_METHODS.map((method) => ({ method, attributes: rank(attributes, scores[method]) }));
    return { roadUser, methods, attributes: addUp(methods) };
  });
  return { users: ranked, overall: addUp(ranked) };
}

/** Equal scores get equal points, and a score of zero none. */
function rank(attributes: string[], scores: number[]): MethodRanking["attributes"] {
  const placed = scores.map((score, at) => {
    const ahead = scores.filter((other) => other > score).length;
    return { attribute: attributes[at], score, points: score > 0 ? Math.max(0, MOST_POINTS - ahead) : 0 };
  });
  return placed.sort((a, b) => b.score - a.score);
}

function addUp(rankings: { attributes: Placed[] }[]): Placed[] {
  const places = groupBy(
    rankings.flatMap(({ attributes }) => attributes),
    ({ attribute }) => attribute,
  );
  return [...places]
    .map(([attribute, each]) => ({ attribute, points: sumOf(each, ({ points }) => points) }))
    .sort((a, b) => b.points - a.points || (a.attribute < b.attribute ? -1 : 1));
}
