import type { VNode } from "preact";
import { todayIn } from "../format.js";
import { useQuery } from "../hooks.js";
import { linkTo } from "../router.js";
import { graphql } from "../schema.js";
import { Select } from "../ui/controls.js";
import { Page } from "../ui/layout.js";
import { Empty, Loaded, Simulated } from "../ui/states.js";
import { Advice } from "./advice.js";
import { Premium } from "./premium.js";
import { Score } from "./score.js";
import { Trips } from "./trips.js";

const MINE = graphql(`
  query MyVehicles {
    vehicles {
      nodes {
        id
        timeZone
        premiumAdjustment {
          simulated
        }
      }
    }
  }
`);

/** With no id, the first of the customer's vehicles. */
export function DriverPage({ id }: { id: string | undefined }): VNode {
  const query = useQuery(MINE, {});
  const vehicles = query.data?.vehicles.nodes ?? [];
  const vehicle = vehicles.find((each) => id === undefined || each.id === id);
  const subject = vehicle && { id: vehicle.id, timeZone: vehicle.timeZone, asOf: todayIn(vehicle.timeZone) };
  const actions = (
    <>
      <Simulated when={vehicle?.premiumAdjustment.simulated} />
      {vehicles.length > 1 && (
        <Select
          label="Vehicle"
          value={vehicle?.id ?? ""}
          options={vehicles.map(({ id }) => [id, id] as const)}
          onChange={(id) => (location.hash = linkTo("driver", id))}
        />
      )}
    </>
  );
  return (
    <Page title="Your driving" lead={vehicle?.id} actions={actions}>
      <Loaded query={query} flat>
        {() =>
          subject ? (
            <>
              <Score {...subject} />
              <Premium {...subject} />
              <Advice {...subject} />
              <Trips {...subject} />
            </>
          ) : (
            <Empty title={id ? "That vehicle is not on your policy" : "No vehicle is on your policy yet"}>
              If you think that it should be, please ask your insurer.
            </Empty>
          )
        }
      </Loaded>
    </Page>
  );
}
