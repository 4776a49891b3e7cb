import type { VNode } from "preact";
import { counted, duration, moment, NONE, number, words } from "../format.js";
import { useQuery } from "../hooks.js";
import { ROADS } from "../names.js";
import { graphql } from "../schema.js";
import { Card } from "../ui/layout.js";
import { Pager, usePages } from "../ui/pager.js";
import { Empty, Loaded, Tag } from "../ui/states.js";
import { Table } from "../ui/table.js";
import { found, type Subject } from "./subject.js";

const TRIPS = graphql(`
  query Trips($id: ID!, $after: String) {
    vehicle(id: $id) {
      trips(first: 10, after: $after, statuses: [COUNTED, EXCLUDED]) {
        totalCount
        nodes {
          startedAt
          endedAt
          distanceKm
          status
          legs {
            roadType
          }
          events {
            type
          }
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`);

export function Trips({ id, timeZone }: Subject): VNode {
  const pages = usePages();
  const query = useQuery(TRIPS, { id, after: pages.after });
  const count = query.data?.vehicle?.trips?.totalCount;
  return (
    <Card
      title="Trips"
      lead={count ? `All ${counted(count, "trip")}, newest first, in the vehicle's time.` : undefined}
    >
      <Loaded query={query}>
        {(data) => {
          const { trips } = found(data);
          if (!trips?.nodes.length) return <Empty title="No trips have been recorded" />;
          return (
            <>
              <Table
                label="Trips"
                rows={trips.nodes}
                columns={[
                  {
                    name: "Started",
                    cell: (trip) => (
                      <>
                        {moment(trip.startedAt, timeZone)}{" "}
                        {trip.status !== "COUNTED" && <Tag>{words(trip.status)}</Tag>}
                      </>
                    ),
                  },
                  {
                    name: "Roads",
                    minor: true,
                    cell: ({ legs }) => [...new Set(legs.map(({ roadType }) => ROADS[roadType]))].join(", "),
                  },
                  { name: "Time", figure: true, minor: true, cell: (trip) => duration(trip.startedAt, trip.endedAt) },
                  { name: "Distance", figure: true, cell: (trip) => `${number(trip.distanceKm, 1)} km` },
                  { name: "Events", figure: true, cell: ({ events }) => events.length || NONE },
                ]}
              />
              <Pager pages={pages} pageInfo={trips.pageInfo} />
            </>
          );
        }}
      </Loaded>
    </Card>
  );
}
