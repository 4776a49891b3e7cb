import type { VNode } from "preact";
import { request } from "../api.js";
import { day, number } from "../format.js";
import { useAction } from "../hooks.js";
import { graphql, type ResultOf } from "../schema.js";
import { Card } from "../ui/layout.js";
import { Empty, Failed, Notice, Waiting } from "../ui/states.js";
import { Table } from "../ui/table.js";
import { ChangeBands, MOVEMENT, Movers } from "./movement.js";
import { Estimate } from "./report.js";

const CONTEST = graphql(`
  fragment Contest on MetricContest {
    candidate {
      value
    }
    incumbent {
      value
    }
    difference {
      value
      low
      high
    }
  }
`);

const COMPARE = graphql(
  `
    query Compare($candidate: String!, $incumbent: String!) {
      compareModels(candidate: $candidate, incumbent: $incumbent) {
        conclusion
        factor {
          ...Movement
        }
        claims {
          claimsFrom
          claimsTo
          auc {
            ...Contest
          }
          logLoss {
            ...Contest
          }
        }
      }
    }
  `,
  [CONTEST, MOVEMENT],
);

export function Comparison(pair: { candidate: string; incumbent: string }): VNode {
  const compare = useAction(async () => (await request(COMPARE, pair)).compareModels);
  return (
    <Card
      title="Against the model in use"
      lead={`Scores the whole book and its past with this model and with ${pair.incumbent}. It changes nothing.`}
      actions={
        <button aria-disabled={compare.isRunning} onClick={() => compare.run()}>
          Compare
        </button>
      }
    >
      {compare.isRunning && <Waiting>Comparing. A large book takes minutes.</Waiting>}
      <Failed failure={compare.failure} />
      {compare.result && <Outcome {...compare.result} />}
    </Card>
  );
}

function Outcome({ conclusion, claims, factor }: ResultOf<typeof COMPARE>["compareModels"]): VNode {
  return (
    <>
      <Notice tone="plain">{conclusion}</Notice>
      {claims ? (
        <Table
          label="On past claims"
          rows={[
            { name: "AUC", better: "Higher", ...claims.auc },
            { name: "Log loss", better: "Lower", ...claims.logLoss },
          ]}
          columns={[
            {
              name: `Claims from ${day(claims.claimsFrom)} to ${day(claims.claimsTo)}`,
              cell: ({ name, better }) => (
                <>
                  {name}
                  <small>{better} is better</small>
                </>
              ),
            },
            { name: "This model", figure: true, cell: ({ candidate }) => number(candidate.value, 4) },
            { name: "In use", figure: true, cell: ({ incumbent }) => number(incumbent.value, 4) },
            { name: "Difference", figure: true, cell: ({ difference }) => <Estimate of={difference} places={4} /> },
          ]}
        />
      ) : (
        <Empty title="Too few claims to compare on" />
      )}
      <div class="pair">
        <div class="stack">
          <h3>Vehicles, by the change in their factor</h3>
          <ChangeBands {...factor} />
        </div>
        <div class="stack">
          <h3>The largest moves</h3>
          <Movers {...factor} />
        </div>
      </div>
    </>
  );
}
