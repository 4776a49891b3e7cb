import type { VNode } from "preact";
import { request } from "../api.js";
import { day } from "../format.js";
import { useAction, useQuery } from "../hooks.js";
import { linkTo } from "../router.js";
import { graphql } from "../schema.js";
import { useIs } from "../session.js";
import { Confirm } from "../ui/controls.js";
import { Card, Page } from "../ui/layout.js";
import { Pager, usePages } from "../ui/pager.js";
import { Failed, Loaded, Notice } from "../ui/states.js";
import { Table } from "../ui/table.js";
import { Draft } from "./draft.js";
import { boundsOf, PLAN, PlanStatus } from "./plan.js";

const PLANS = graphql(
  `
    query Plans($after: String) {
      plans(first: 10, after: $after) {
        nodes {
          ...Plan
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  `,
  [PLAN],
);

const ROLL_BACK = graphql(`
  mutation RollBackPlan {
    rollBackPlan {
      name
    }
  }
`);

export function PlansPage(): VNode {
  const pages = usePages();
  const query = useQuery(PLANS, { after: pages.after });
  const rollBack = useAction(async () => (await request(ROLL_BACK, {})).rollBackPlan);
  const undo = useIs("ADMIN") && (
    <Confirm label="Roll back" question="Undo the last activation?" action={rollBack}>
      Prices go back at once to what they were without that plan. Quotes that were issued stay as they are.
    </Confirm>
  );
  return (
    <Page
      title="Rating plans"
      lead="A plan turns risk into a premium. Draft one, try it on the book, then activate it."
      actions={undo}
    >
      <Failed failure={rollBack.failure} />
      {rollBack.result && <Notice tone="good">{rollBack.result.name} has been rolled back.</Notice>}
      <Card title="Plans" lead="Newest first.">
        <Loaded query={query}>
          {({ plans }) => (
            <>
              <Table
                label="Plans"
                rows={plans.nodes}
                keyOf={({ id }) => id}
                columns={[
                  { name: "Plan", cell: ({ id, name }) => <a href={linkTo("plans", id)}>{name}</a> },
                  { name: "Status", cell: (plan) => <PlanStatus {...plan} /> },
                  { name: "Starts", minor: true, cell: ({ startsOn }) => (startsOn ? day(startsOn) : "Always") },
                  { name: "Bounds", figure: true, minor: true, cell: boundsOf },
                  { name: "Pass-through", figure: true, cell: ({ passThrough }) => passThrough },
                ]}
              />
              <Pager pages={pages} pageInfo={plans.pageInfo} />
            </>
          )}
        </Loaded>
      </Card>
      <Draft />
    </Page>
  );
}
