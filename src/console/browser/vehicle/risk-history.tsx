import type { VNode } from "preact";
import { addDays, percent } from "../format.js";
import { useQuery } from "../hooks.js";
import { graphql } from "../schema.js";
import { Card } from "../ui/layout.js";
import { Empty, Loaded } from "../ui/states.js";
import { Trend } from "../ui/trend.js";
import { found, type Subject } from "./subject.js";

const HISTORY = graphql(`
  query RiskHistory($id: ID!, $from: Date!, $to: Date!) {
    vehicle(id: $id) {
      riskHistory(from: $from, to: $to, everyDays: 14) {
        asOf
        risk {
          __typename
          ... on RiskAssessment {
            probability
          }
        }
      }
    }
  }
`);

export function RiskHistory({ id, asOf }: Subject): VNode {
  const query = useQuery(HISTORY, { id, from: addDays(asOf, -364), to: asOf });
  return (
    <Card half title="Risk over the year" lead="Every two weeks, by the model now in use.">
      <Loaded query={query}>
        {(data) => {
          const points = found(data).riskHistory.map(({ asOf, risk }) => ({
            asOf,
            value: risk.__typename === "RiskAssessment" ? risk.probability : null,
          }));
          if (points.every(({ value }) => value === null)) return <Empty title="It was not rated in this year" />;
          return <Trend name="Risk" points={points} height={240} write={(risk) => percent(risk).replace(".0", "")} />;
        }}
      </Loaded>
    </Card>
  );
}
