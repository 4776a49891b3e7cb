import type { VNode } from "preact";
import { request } from "../api.js";
import { moment, number, words } from "../format.js";
import { useAction, useQuery } from "../hooks.js";
import { linkTo } from "../router.js";
import { graphql, type ResultOf } from "../schema.js";
import { useIs } from "../session.js";
import { Confirm } from "../ui/controls.js";
import { Card, Facts, Page, type Fact } from "../ui/layout.js";
import { Empty, Failed, Loaded, Notice, Simulated } from "../ui/states.js";
import { Table } from "../ui/table.js";
import { Comparison } from "./comparison.js";
import { Report } from "./report.js";
import { IN_USE, isInUse, MODEL, Standing } from "./standing.js";

const ONE_MODEL = graphql(
  `
    query OneModel($version: String!) {
      model(version: $version) {
        ...Model
        promotions {
          promotedAt
          promotedBy
          isRollback
        }
        safety {
          windowDays
          segments {
            vehicleType
            country
            deviceType
            drivers
            refusal
          }
        }
      }
      ...InUse
    }
  `,
  [MODEL, IN_USE],
);

const PROMOTE = graphql(`
  mutation Promote($version: String!) {
    promoteModel(version: $version) {
      promotedAt
    }
  }
`);
const ROLL_BACK = graphql(`
  mutation RollBackModel($kind: ModelKind!) {
    rollBackModel(kind: $kind) {
      promotedAt
    }
  }
`);

type Model = NonNullable<ResultOf<typeof ONE_MODEL>["model"]>;

export function ModelPage({ version }: { version: string }): VNode {
  const query = useQuery(ONE_MODEL, { version });
  const model = query.data?.model;
  const placed = model && { model, inUse: query.data! };
  const isCurrent = Boolean(placed && isInUse(placed));
  const isAdmin = useIs("ADMIN");
  const switchOver = useAction<[], unknown>(() =>
    isCurrent ? request(ROLL_BACK, { kind: model!.kind }) : request(PROMOTE, { version }),
  );

  const actions = placed && (
    <>
      <Simulated when={placed.model.simulated} />
      <Standing {...placed} />
      {isAdmin && !placed.model.objections?.length && (
        <Confirm
          primary={!isCurrent}
          label={isCurrent ? "Roll back" : "Promote"}
          question={isCurrent ? "Bring back the model before this one?" : "Put this model in use?"}
          action={switchOver}
        >
          {["RISK", "SEVERITY"].includes(placed.model.kind)
            ? "Prices change at once under any plan that follows this kind of model. Quotes that were issued stay as they are."
            : "It answers from now on. No price changes."}
        </Confirm>
      )}
    </>
  );
  return (
    <Page
      title={version}
      back="models"
      lead={model && `${words(model.kind)} model, stored ${moment(model.createdAt)}`}
      actions={actions}
    >
      <Failed failure={switchOver.failure} />
      <Loaded query={query} flat>
        {({ model, RISK: incumbent }) =>
          model ? (
            <>
              {model.objections?.map((objection) => (
                <Notice tone="bad">
                  <strong>It may not be promoted.</strong> {objection}
                </Notice>
              ))}
              {model.kind === "RISK" && incumbent && !isCurrent && (
                <Comparison key={incumbent.version} candidate={version} incumbent={incumbent.version} />
              )}
              {model.kind === "RISK" ? <Report version={version} /> : <OtherKind {...model} />}
              <Promotions {...model} />
            </>
          ) : (
            <Empty title="There is no such model">Choose one from the list of models.</Empty>
          )
        }
      </Loaded>
    </Page>
  );
}

function OtherKind({ version, kind, auc, safety }: Model): VNode {
  return (
    <Card
      title="Report"
      lead={
        <>
          The full one comes from <code>telerisk models report {version}</code>.
        </>
      }
    >
      {auc !== null && (
        <Facts facts={[["AUC", number(auc, 3), "On rows that no choice was made on; chance has 0.5"]]} />
      )}
      {kind === "SEVERITY" && (
        <p>
          The network in use can be explored under <a href={linkTo("severity")}>Severity</a>.
        </p>
      )}
      {safety && (
        <Table
          label="Segments"
          rows={safety.segments}
          columns={[
            {
              name: "Segment",
              cell: ({ vehicleType, country, deviceType }) =>
                [vehicleType, country, deviceType].filter(Boolean).join(" · ") || "All vehicles",
            },
            { name: "Scoring", cell: ({ refusal }) => refusal ?? `On the last ${safety.windowDays} days` },
            { name: "Drivers", figure: true, cell: ({ drivers }) => number(drivers) },
          ]}
        />
      )}
    </Card>
  );
}

function Promotions({ promotions }: Model): VNode | null {
  if (!promotions?.length) return null;
  const facts = promotions.map((each): Fact => [
    `${each.isRollback ? "Brought back" : "Promoted"} by ${each.promotedBy}`,
    moment(each.promotedAt),
  ]);
  return (
    <Card title="History">
      <Facts facts={facts} />
    </Card>
  );
}
