import type { VNode } from "preact";
import { useQuery } from "../hooks.js";
import { linkTo } from "../router.js";
import { graphql } from "../schema.js";
import { Card } from "../ui/layout.js";
import { Failed } from "../ui/states.js";
import { EXCLUSION, ExclusionRow } from "../vehicle/exclusions.js";

const WAITING = graphql(
  `
    query WaitingExclusions {
      waitingExclusions(first: 5) {
        nodes {
          ...Exclusion
          vehicle {
            id
            timeZone
          }
        }
        pageInfo {
          hasNextPage
        }
      }
    }
  `,
  [EXCLUSION],
);

/** Absent while nobody waits. */
export function WaitingExclusions(): VNode | null {
  const { data, failure, reload } = useQuery(WAITING, {});
  if (!data?.waitingExclusions.nodes.length) return <Failed failure={failure} retry={reload} />;
  const { nodes, pageInfo } = data.waitingExclusions;
  return (
    <Card
      title="Waiting for a decision"
      lead={`Drivers who say “I was not driving”, oldest first.${pageInfo.hasNextPage ? " More follow these." : ""}`}
    >
      <ul class="rows">
        {nodes.map(
          ({ vehicle, ...exclusion }) =>
            vehicle && (
              <ExclusionRow key={exclusion.id} exclusion={exclusion} timeZone={vehicle.timeZone}>
                <a href={linkTo("vehicles", vehicle.id)}>{vehicle.id}</a>
                {" · "}
              </ExclusionRow>
            ),
        )}
      </ul>
    </Card>
  );
}
