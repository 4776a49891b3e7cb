import type { VNode } from "preact";
import { counted, NONE, number } from "../format.js";
import { useQuery } from "../hooks.js";
import { graphql } from "../schema.js";
import { Card, Stat, Stats } from "../ui/layout.js";
import { Empty, Loaded, Notice } from "../ui/states.js";
import { found, type Subject } from "./subject.js";

const STYLE = graphql(`
  query Style($id: ID!, $asOf: Date!) {
    vehicle(id: $id) {
      drivingStyle(asOf: $asOf) {
        __typename
        ... on Problem {
          message
        }
        ... on DrivingStyle {
          drives
          urbanAggressiveness
          highwayAggressiveness
          isMoreAggressiveOnHighways
          urbanSeconds
          highwaySeconds
          urbanPlace {
            percentile
          }
          highwayPlace {
            percentile
          }
        }
      }
    }
  }
`);

export function Style({ id, asOf }: Subject): VNode {
  const query = useQuery(STYLE, { id, asOf });
  return (
    <Card half title="Driving style" lead="How much the acceleration varies, from OBD logs. Lower is calmer.">
      <Loaded query={query}>
        {(data) => {
          const style = found(data).drivingStyle;
          if (style.__typename === "Problem") return <Empty title="No driving style">{style.message}</Empty>;
          return (
            <>
              <Stats>
                <Index name="In town" g={style.urbanAggressiveness} place={style.urbanPlace} />
                <Index name="On highways" g={style.highwayAggressiveness} place={style.highwayPlace} />
                <Stat name="Logged" note={`In ${counted(style.drives, "drive")}`}>
                  {number((style.urbanSeconds + style.highwaySeconds) / 60)} min
                </Stat>
              </Stats>
              {style.isMoreAggressiveOnHighways && (
                <Notice tone="plain">It is driven harder on highways than in town, which is unusual.</Notice>
              )}
            </>
          );
        }}
      </Loaded>
    </Card>
  );
}

function Index({ name, g, place }: { name: string; g: number | null; place: { percentile: number } | null }): VNode {
  if (g === null)
    return (
      <Stat name={name} note="Under a minute of such driving">
        {NONE}
      </Stat>
    );
  return (
    <Stat
      name={name}
      note={place ? `${place.percentile} in 100 vehicles are calmer` : "No other vehicle to compare with"}
    >
      {number(g, 3)} g
    </Stat>
  );
}
