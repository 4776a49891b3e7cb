import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { request, unlessProblem } from "../api.js";
import { moment, words } from "../format.js";
import { refreshAll, useAction, usePolling, useQuery } from "../hooks.js";
import { linkTo } from "../router.js";
import { graphql, type EnumOf, type ResultOf, type VariablesOf } from "../schema.js";
import { Field, Form, Select } from "../ui/controls.js";
import { Card } from "../ui/layout.js";
import { Empty, Failed, Loaded, Tag, type Tone } from "../ui/states.js";

const TRAININGS = graphql(`
  query Trainings {
    jobs(kind: TRAINING, first: 5) {
      nodes {
        id
        state
        createdAt
        requestedBy
        error
        progress {
          stage
          done
          total
        }
        result {
          __typename
          ... on TrainingOutcome {
            model {
              version
            }
          }
        }
      }
    }
  }
`);

const TRAIN = graphql(`
  mutation Train($recipe: TrainingRecipe, $seed: Int, $onlyFeatures: [String!], $ignoredFeatures: [String!]) {
    startTraining(recipe: $recipe, seed: $seed, onlyFeatures: $onlyFeatures, ignoredFeatures: $ignoredFeatures) {
      id
    }
  }
`);

const CANCEL = graphql(`
  mutation Cancel($id: ID!) {
    cancelJob(id: $id) {
      __typename
      ... on Problem {
        message
      }
    }
  }
`);

type Job = ResultOf<typeof TRAININGS>["jobs"]["nodes"][number];

const TONES: Record<Job["state"], Tone> = {
  QUEUED: "plain",
  RUNNING: "plain",
  SUCCEEDED: "good",
  FAILED: "bad",
  CANCELLED: "plain",
};

const isOpen = ({ state }: Job): boolean => state === "QUEUED" || state === "RUNNING";
const listOf = (text: string): string[] | null => text.match(/[^\s,]+/g);

export function Training(): VNode {
  const query = useQuery(TRAININGS, {});
  const train = useAction((options: VariablesOf<typeof TRAIN>) => request(TRAIN, options));
  const [recipe, setRecipe] = useState<EnumOf<"TrainingRecipe">>("PRICING");

  const open = query.data?.jobs.nodes.filter(isOpen).length ?? 0;
  usePolling(query, open > 0 ? 700 : null);
  // One that has ended may have added a model to the list.
  const wereOpen = useRef(0);
  useEffect(() => {
    if (open < wereOpen.current) refreshAll();
    wereOpen.current = open;
  }, [open]);

  return (
    <>
      <Card
        half
        title="Train a risk model"
        lead="On the stored trips and claims. It changes no price until it is promoted."
      >
        <Form
          onSubmit={(read) =>
            train.run({
              recipe,
              seed: Number(read("seed")),
              onlyFeatures: listOf(read("only")),
              ignoredFeatures: listOf(read("ignored")),
            })
          }
        >
          <div class="fields">
            <Select
              label="Recipe"
              value={recipe}
              onChange={setRecipe}
              options={[
                ["PRICING", "For pricing"],
                ["PAPER", "The paper's"],
              ]}
            />
            <Field label="Seed">
              <input name="seed" type="number" min={0} max={2 ** 31 - 1} required defaultValue="1" />
            </Field>
            <Field label="Only these features" hint="Such as mileage. By default, any.">
              <input name="only" />
            </Field>
            <Field label="Leave out" hint="With commas between.">
              <input name="ignored" />
            </Field>
          </div>
          <Failed failure={train.failure} />
          <div class="actions">
            <button class="primary" aria-disabled={train.isRunning}>
              Start training
            </button>
          </div>
        </Form>
      </Card>
      <Card half title="Recent trainings">
        <Loaded query={query}>
          {({ jobs: { nodes } }) =>
            nodes.length > 0 ? (
              <ul class="rows">
                {nodes.map((job) => (
                  <JobRow key={job.id} job={job} />
                ))}
              </ul>
            ) : (
              <Empty title="None has run as a job">One that you start shows its progress here.</Empty>
            )
          }
        </Loaded>
      </Card>
    </>
  );
}

function JobRow({ job }: { job: Job }): VNode {
  const { id, state, progress, result } = job;
  const cancel = useAction(async () => unlessProblem((await request(CANCEL, { id })).cancelJob));
  const version = result?.__typename === "TrainingOutcome" && result.model.version;
  const doing = state === "QUEUED" ? "Waiting for a worker" : (progress.stage ?? "Starting");
  return (
    <li>
      <div>
        {version ? (
          <a href={linkTo("models", version)}>{version}</a>
        ) : isOpen(job) ? (
          doing
        ) : (
          (job.error ?? "No model was made")
        )}
        {state === "RUNNING" && <progress aria-label={doing} value={progress.done} max={progress.total || 1} />}
        <small>
          {moment(job.createdAt)}, by {job.requestedBy}
        </small>
        <Failed failure={cancel.failure} />
      </div>
      <div class="actions">
        <span role="status">
          <Tag tone={TONES[state]}>{words(state)}</Tag>
        </span>
        {isOpen(job) && <button onClick={() => cancel.run()}>Cancel</button>}
      </div>
    </li>
  );
}
