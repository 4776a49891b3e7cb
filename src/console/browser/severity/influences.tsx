import type { VNode } from "preact";
import { percent, signed, words } from "../format.js";
import { useQuery } from "../hooks.js";
import { graphql } from "../schema.js";
import { Bars, toneOf } from "../ui/bars.js";
import { Card } from "../ui/layout.js";
import { Empty, Loaded } from "../ui/states.js";
import { describeEvidence, type Question } from "./evidence.js";

const INFLUENCES = graphql(`
  query Influences($evidence: [EvidenceInput!], $outcome: String) {
    severityInfluences(evidence: $evidence, outcome: $outcome, first: 10) {
      __typename
      ... on Problem {
        message
      }
      ... on InfluenceRanking {
        levels {
          factor
          state
          change
          probability
          posterior {
            assumptions
          }
        }
      }
    }
  }
`);

export function Influences({
  choose,
  ...question
}: Question & { choose: (factor: string, state: string) => void }): VNode {
  const query = useQuery(INFLUENCES, question);
  return (
    <Card
      half
      title="Most influential"
      lead={`What one more condition would add to the chance of ${words(question.outcome).toLowerCase()}, in percentage points.`}
    >
      <Loaded query={query}>
        {({ severityInfluences: ranking }) => {
          if (ranking.__typename === "Problem") return <Empty title="Nothing to rank">{ranking.message}</Empty>;
          if (ranking.levels.length === 0) return <Empty title="Every condition is chosen" />;
          const bars = ranking.levels.map(({ factor, state, change, probability, posterior }) => ({
            name: (
              <button class="link" onClick={() => choose(factor, state)}>
                {describeEvidence([{ factor, state }])}
              </button>
            ),
            note: `To ${percent(probability)}${posterior.assumptions.length > 0 ? ", by assumption" : ""}`,
            to: change,
            figure: signed(change * 100, 1),
            tone: toneOf(change),
          }));
          return <Bars bars={bars} />;
        }}
      </Loaded>
    </Card>
  );
}
