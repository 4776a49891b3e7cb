import type { VNode } from "preact";
import { moment, number, words } from "../format.js";
import { useQuery } from "../hooks.js";
import { linkTo } from "../router.js";
import { graphql } from "../schema.js";
import { useIs } from "../session.js";
import { Card, Page } from "../ui/layout.js";
import { Empty, Loaded, Simulated } from "../ui/states.js";
import { Table } from "../ui/table.js";
import { IN_USE, MODEL, Standing } from "./standing.js";
import { Training } from "./training.js";

const MODELS = graphql(
  `
    query Models {
      models {
        ...Model
      }
      ...InUse
    }
  `,
  [MODEL, IN_USE],
);

export function ModelsPage(): VNode {
  const query = useQuery(MODELS, {});
  return (
    <Page title="Models" lead="A model never changes. One of each kind is in use.">
      <Card title="Stored models" lead="Open one for its report, or to compare it with the one in use.">
        <Loaded query={query}>
          {({ models, ...inUse }) =>
            models.length === 0 ? (
              <Empty title="No model has been trained">
                An admin can train one on this page, or with <code>telerisk train risk</code>, once trips and claims are
                imported.
              </Empty>
            ) : (
              <Table
                label="Stored models"
                rows={models}
                keyOf={({ version }) => version}
                columns={[
                  { name: "Version", cell: ({ version }) => <a href={linkTo("models", version)}>{version}</a> },
                  { name: "Kind", minor: true, cell: ({ kind }) => words(kind) },
                  {
                    name: "Standing",
                    cell: (model) => (
                      <div class="actions">
                        <Standing model={model} inUse={inUse} />
                        <Simulated when={model.simulated} />
                      </div>
                    ),
                  },
                  { name: "Stored", minor: true, cell: ({ createdAt }) => moment(createdAt) },
                  { name: "AUC", figure: true, cell: ({ auc }) => number(auc, 3) },
                ]}
              />
            )
          }
        </Loaded>
      </Card>
      {useIs("ADMIN") && <Training />}
    </Page>
  );
}
