import type { VNode } from "preact";
import { interval, number, percent, words } from "../format.js";
import { useQuery } from "../hooks.js";
import { graphql, type ResultOf } from "../schema.js";
import { Bars } from "../ui/bars.js";
import { Stat, Stats } from "../ui/layout.js";
import { Loaded, Notice } from "../ui/states.js";
import { POSTERIOR, type Question } from "./evidence.js";

const ANSWER = graphql(
  `
    query Severity($evidence: [EvidenceInput!]) {
      crashSeverity(evidence: $evidence) {
        __typename
        ...Posterior
        ... on Problem {
          message
        }
      }
    }
  `,
  [POSTERIOR],
);

const FEW_CRASHES = 30;

/** It stays in view while the conditions are scrolled. */
export function Answer({ evidence, outcome }: Question): VNode {
  const query = useQuery(ANSWER, { evidence });
  return (
    <section class="card pinned" aria-label="Answer" aria-live="polite">
      <Loaded query={query}>
        {({ crashSeverity: answer }) =>
          answer.__typename === "Problem" ? (
            <Notice tone="warn">{answer.message}</Notice>
          ) : (
            <Distribution {...answer} outcome={outcome} />
          )
        }
      </Loaded>
    </section>
  );
}

function Distribution({
  states,
  similarCrashes,
  assumptions,
  outcome,
}: ResultOf<typeof POSTERIOR> & { outcome: string }): VNode {
  const followed = states.find(({ state }) => state === outcome);
  const bars = states.map(({ state, probability, interval }) => ({
    name: words(state),
    to: probability,
    interval,
    figure: percent(probability),
    tone: state === outcome ? ("up" as const) : ("muted" as const),
  }));
  const support =
    similarCrashes === null
      ? "The network was imported"
      : similarCrashes < FEW_CRASHES
        ? "Few, so this leans on the arrows"
        : "In the training data";
  return (
    <>
      <div class="pair">
        <Stats>
          <Stat
            name={`Chance of ${words(outcome).toLowerCase()}`}
            note={followed?.interval ? `${interval(followed.interval, percent)} (95%)` : "No interval is known"}
          >
            {percent(followed?.probability)}
          </Stat>
          <Stat name="Similar crashes" note={support}>
            {number(similarCrashes)}
          </Stat>
        </Stats>
        <Bars bars={bars} highest={1} />
      </div>
      {assumptions.length > 0 && (
        <p class="note">This rests on the assumed effect of: {assumptions.map(words).join(", ")}.</p>
      )}
    </>
  );
}
