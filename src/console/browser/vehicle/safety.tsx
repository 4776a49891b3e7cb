import type { VNode } from "preact";
import { number, signed } from "../format.js";
import { useQuery } from "../hooks.js";
import { graphql, type ResultOf } from "../schema.js";
import { Bars } from "../ui/bars.js";
import { Card, Stat, Stats } from "../ui/layout.js";
import { Empty, Loaded } from "../ui/states.js";
import { found, type Subject } from "./subject.js";

export const SAFETY_SCORE = graphql(`
  fragment Safety on SafetyScore {
    score
    distanceKm
    behaviours {
      label
      per100Km
      typicalPer100Km
      pointsLost
      weight
    }
    bestChange {
      advice
      gain
    }
  }
`);

const SAFETY = graphql(
  `
    query SafetyOfVehicle($id: ID!, $asOf: Date!) {
      vehicle(id: $id) {
        safetyScore(asOf: $asOf) {
          __typename
          ...Safety
          ... on Problem {
            message
          }
        }
      }
    }
  `,
  [SAFETY_SCORE],
);

export function Safety({ id, asOf }: Subject): VNode {
  const query = useQuery(SAFETY, { id, asOf });
  return (
    <Card half title="Safety score" lead="Harsh events against those of like drivers. The score moves no premium.">
      <Loaded query={query}>
        {(data) => {
          const safety = found(data).safetyScore;
          if (safety.__typename === "Problem") return <Empty title="No safety score">{safety.message}</Empty>;
          return (
            <>
              <Stats>
                <Stat name="Score" note={`Out of 100, over ${number(safety.distanceKm)} km`}>
                  {number(safety.score)}
                </Stat>
              </Stats>
              <Behaviours {...safety} />
            </>
          );
        }}
      </Loaded>
    </Card>
  );
}

/** The points that each takes from 100. */
export function Behaviours({ behaviours }: ResultOf<typeof SAFETY_SCORE>): VNode {
  const bars = behaviours.map(({ label, per100Km, typicalPer100Km, pointsLost }) => ({
    name: label,
    note: `${number(per100Km, 1)} in 100 km; ${number(typicalPer100Km, 1)} is typical`,
    to: pointsLost,
    figure: signed(-pointsLost, 1),
    tone: "up" as const,
  }));
  return <Bars bars={bars} highest={100 * Math.max(...behaviours.map(({ weight }) => weight))} />;
}
