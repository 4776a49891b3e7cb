import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { request, unlessProblem } from "../api.js";
import { duration, moment, number } from "../format.js";
import { useAction, useQuery } from "../hooks.js";
import { graphql, type EnumOf, type ResultOf } from "../schema.js";
import { Field, Form } from "../ui/controls.js";
import { Card } from "../ui/layout.js";
import { Pager, usePages } from "../ui/pager.js";
import { Empty, Failed, Loaded, Tag, type Tone } from "../ui/states.js";
import { found, type Subject } from "../vehicle/subject.js";
import { ROUTE, Route } from "./route.js";

const TRIP = graphql(
  `
    fragment MyTrip on Trip {
      id
      startedAt
      endedAt
      distanceKm
      status
      ...Route
    }
  `,
  [ROUTE],
);

const TRIPS = graphql(
  `
    query MyTrips($id: ID!, $after: String) {
      vehicle(id: $id) {
        exclusions {
          startsAt
          endsAt
          status
        }
        trips(first: 5, after: $after, statuses: [COUNTED, EXCLUDED]) {
          nodes {
            ...MyTrip
          }
          pageInfo {
            hasNextPage
            endCursor
          }
        }
      }
    }
  `,
  [TRIP],
);

const DISOWN = graphql(`
  mutation NotDriving($input: RequestExclusionInput!) {
    requestExclusion(input: $input) {
      __typename
      ... on Problem {
        message
      }
    }
  }
`);

type Trip = ResultOf<typeof TRIP>;
type Standing = EnumOf<"ExclusionStatus">;

const STANDINGS: Record<Standing, [Tone, string]> = {
  REQUESTED: ["warn", "Sent for review"],
  GRANTED: ["good", "Not counted"],
  REFUSED: ["plain", "Reviewed: it counts"],
};

export function Trips(subject: Subject): VNode {
  const pages = usePages();
  const query = useQuery(TRIPS, { id: subject.id, after: pages.after });
  return (
    <Card title="Your trips">
      <Loaded query={query}>
        {(data) => {
          const { trips, exclusions } = found(data);
          if (!trips?.nodes.length)
            return <Empty title="No trips yet">They appear here once your device has sent them.</Empty>;
          const standingOf = ({ startedAt, endedAt, status }: Trip): Standing | undefined => {
            const middle = (Date.parse(startedAt) + Date.parse(endedAt)) / 2;
            const covering = exclusions?.find(
              ({ startsAt, endsAt }) => Date.parse(startsAt) <= middle && middle <= Date.parse(endsAt),
            );
            return status === "EXCLUDED" ? "GRANTED" : covering?.status;
          };
          return (
            <>
              <ul class="trips">
                {trips.nodes.map((trip) => (
                  <TripItem key={trip.id} {...subject} trip={trip} standing={standingOf(trip)} />
                ))}
              </ul>
              <Pager pages={pages} pageInfo={trips.pageInfo} />
            </>
          );
        }}
      </Loaded>
    </Card>
  );
}

function TripItem({ id, timeZone, trip, standing }: Subject & { trip: Trip; standing?: Standing }): VNode {
  const [isAsking, setAsking] = useState(false);
  const disown = useAction(async (reason: string) => {
    const input = { vehicleId: id, startsAt: trip.startedAt, endsAt: trip.endedAt, reason: reason || null };
    unlessProblem((await request(DISOWN, { input })).requestExclusion);
    close();
  });
  const [heading, reasonBox] = [useRef<HTMLHeadingElement>(null), useRef<HTMLTextAreaElement>(null)];
  useLayoutEffect(() => reasonBox.current?.focus(), [isAsking]);
  const close = (): void => {
    setAsking(false);
    heading.current?.focus();
  };

  return (
    <li>
      <div class="heading">
        <div>
          <h3 ref={heading} tabindex={-1}>
            {moment(trip.startedAt, timeZone)}
          </h3>
          <small>
            {number(trip.distanceKm, 1)} km · {duration(trip.startedAt, trip.endedAt)}
          </small>
        </div>
        <div role="status">{standing && <Tag tone={STANDINGS[standing][0]}>{STANDINGS[standing][1]}</Tag>}</div>
        {!standing && !isAsking && (
          <button class="link" onClick={() => setAsking(true)}>
            I was not driving
          </button>
        )}
      </div>
      {isAsking && (
        <Form onSubmit={(read) => disown.run(read("reason"))}>
          <Field label="What happened?" hint="The trip counts until your insurer agrees.">
            <textarea ref={reasonBox} name="reason" rows={2} maxlength={1000} placeholder="I was a passenger" />
          </Field>
          <Failed failure={disown.failure} />
          <div class="actions">
            <button class="primary" aria-disabled={disown.isRunning}>
              Send
            </button>
            <button type="button" onClick={close}>
              Cancel
            </button>
          </div>
        </Form>
      )}
      <Route {...trip} />
    </li>
  );
}
