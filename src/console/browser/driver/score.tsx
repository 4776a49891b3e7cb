import type { VNode } from "preact";
import { addDays, counted, number } from "../format.js";
import { useQuery } from "../hooks.js";
import { graphql } from "../schema.js";
import { Card } from "../ui/layout.js";
import { Empty, Loaded } from "../ui/states.js";
import { Trend } from "../ui/trend.js";
import { Behaviours, SAFETY_SCORE } from "../vehicle/safety.js";
import { found, type Subject } from "../vehicle/subject.js";

const SCORE = graphql(
  `
    query MyScore($id: ID!, $from: Date!, $to: Date!) {
      vehicle(id: $id) {
        safetyScore(asOf: $to) {
          __typename
          ...Safety
          ... on Problem {
            code
            message
          }
        }
        safetyHistory(from: $from, to: $to, everyDays: 14) {
          asOf
          safetyScore {
            __typename
            ... on SafetyScore {
              score
            }
          }
        }
      }
    }
  `,
  [SAFETY_SCORE],
);

export function Score({ id, asOf }: Subject): VNode {
  const query = useQuery(SCORE, { id, from: addDays(asOf, -182), to: asOf });
  return (
    <Card title="Your safety score">
      <Loaded query={query}>
        {(data) => {
          const { safetyScore: safety, safetyHistory } = found(data);
          if (safety.__typename === "Problem")
            return (
              <Empty title="You have no score yet">
                {safety.code === "NO_MODEL" ? "Your insurer has not switched scores on." : safety.message}
              </Empty>
            );
          const points = safetyHistory.map(({ asOf, safetyScore }) => ({
            asOf,
            value: safetyScore.__typename === "Problem" ? null : safetyScore.score,
          }));
          const earlier = points.at(-3)?.value;
          return (
            <>
              <div class="score">
                <Ring score={safety.score} />
                <div>
                  <strong>
                    {earlier == null
                      ? "Too early for a trend"
                      : describeTrend(Math.round(safety.score) - Math.round(earlier))}
                  </strong>
                  <p>Out of 100, against drivers like you, over {number(safety.distanceKm)} km.</p>
                </div>
              </div>
              {points.at(-2)?.value != null && (
                <Trend name="Your score" points={points} write={(score) => number(score)} highest={100} height={140} />
              )}
              <h3>Where the points went</h3>
              <Behaviours {...safety} />
            </>
          );
        }}
      </Loaded>
    </Card>
  );
}

function describeTrend(points: number): string {
  if (points === 0) return "The same as four weeks ago";
  return `${points > 0 ? "Up" : "Down"} ${counted(Math.abs(points), "point")} in four weeks`;
}

function Ring({ score }: { score: number }): VNode {
  return (
    <svg viewBox="0 0 100 100" role="img" aria-label={`${number(score)} out of 100`}>
      <circle cx={50} cy={50} r={44} />
      <circle cx={50} cy={50} r={44} pathLength={100} stroke-dasharray={`${score} 100`} transform="rotate(-90 50 50)" />
      <text x={50} y={61}>
        {number(score)}
      </text>
    </svg>
  );
}
