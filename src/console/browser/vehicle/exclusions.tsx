import type { ComponentChildren, VNode } from "preact";
import { request, unlessProblem } from "../api.js";
import { duration, moment, words } from "../format.js";
import { useAction, useQuery } from "../hooks.js";
import { graphql, type ResultOf } from "../schema.js";
import { Card } from "../ui/layout.js";
import { Failed, Tag } from "../ui/states.js";
import type { Subject } from "./subject.js";

export const EXCLUSION = graphql(`
  fragment Exclusion on Exclusion {
    id
    startsAt
    endsAt
    reason
    status
  }
`);

const EXCLUSIONS = graphql(
  `
    query Exclusions($id: ID!) {
      vehicle(id: $id) {
        exclusions {
          ...Exclusion
        }
      }
    }
  `,
  [EXCLUSION],
);

const DECIDE = graphql(`
  mutation DecideExclusion($input: DecideExclusionInput!) {
    decideExclusion(input: $input) {
      __typename
      ... on Problem {
        message
      }
    }
  }
`);

/** Absent if the driver has never asked. */
export function Exclusions({ id, timeZone }: Subject): VNode {
  const { data, failure, reload } = useQuery(EXCLUSIONS, { id });
  const exclusions = data?.vehicle?.exclusions;
  if (!exclusions?.length) return <Failed failure={failure} retry={reload} />;
  return (
    <Card title="“I was not driving”" lead="Granting one takes its trips out of the risk and the premium at once.">
      <ul class="rows">
        {exclusions.map((exclusion) => (
          <ExclusionRow key={exclusion.id} exclusion={exclusion} timeZone={timeZone} />
        ))}
      </ul>
    </Card>
  );
}

interface Row {
  exclusion: ResultOf<typeof EXCLUSION>;
  timeZone: string;
  children?: ComponentChildren;
}

export function ExclusionRow({ exclusion: { id, startsAt, endsAt, reason, status }, timeZone, children }: Row): VNode {
  const decide = useAction(async (grant: boolean) =>
    unlessProblem((await request(DECIDE, { input: { exclusionId: id, grant } })).decideExclusion),
  );
  return (
    <li>
      <div>
        {children}
        {moment(startsAt, timeZone)}, for {duration(startsAt, endsAt)}
        <small>{reason ? `“${reason}”` : "No reason was given."}</small>
        <Failed failure={decide.failure} />
      </div>
      <div class="actions">
        {status !== "REQUESTED" && <Tag tone={status === "GRANTED" ? "good" : "plain"}>{words(status)}</Tag>}
        {status !== "GRANTED" && <button onClick={() => decide.run(true)}>Grant</button>}
        {status !== "REFUSED" && <button onClick={() => decide.run(false)}>Refuse</button>}
      </div>
    </li>
  );
}
