import * as Plot from "@observablehq/plot";
import type { VNode } from "preact";
import { words } from "../format.js";
import { keysOf } from "../names.js";
import { graphql, type EnumOf, type ResultOf } from "../schema.js";
import { Chart, COLOUR, Legend } from "../ui/chart.js";

export const ROUTE = graphql(`
  fragment Route on Trip {
    path {
      longitude
      latitude
    }
    events {
      type
      position {
        longitude
        latitude
      }
    }
  }
`);

const EVENT_COLOURS: Record<EnumOf<"EventType">, string> = {
  HARSH_BRAKING: "#d6453d",
  HARSH_ACCELERATION: "#e39a1c",
  HARSH_CORNERING: "#8a5fd0",
  SPEEDING: COLOUR.down,
};

/** The line alone. A background map would tell a tile server where the driver has been. */
export function Route({ path, events }: ResultOf<typeof ROUTE>): VNode {
  const legend = keysOf(EVENT_COLOURS).flatMap((type): [string, string][] => {
    const count = events.filter((event) => event.type === type).length;
    return count > 0 ? [[`${words(type)} × ${count}`, EVENT_COLOURS[type]]] : [];
  });
  if (!path || path.length < 2) return <Legend items={legend} />;

  const place = { x: "longitude", y: "latitude" };
  const ends = [
    { ...path[0], name: "Start" },
    { ...path.at(-1)!, name: "End" },
  ].sort((a, b) => b.latitude - a.latitude);
  const label = { ...place, text: "name", fill: COLOUR.ink, stroke: COLOUR.wash };
  const marked = events.flatMap(({ type, position }) =>
    position ? [{ ...position, colour: EVENT_COLOURS[type], name: words(type) }] : [],
  );
  return (
    <Chart
      label="The shape of the route, with its events"
      legend={legend}
      draw={() => ({
        ...{ height: 190, marginTop: 30, marginBottom: 30, marginLeft: 28, marginRight: 28 },
        projection: {
          type: "mercator",
          rotate: [-path[0].longitude, 0],
          clip: false,
          domain: { type: "MultiPoint", coordinates: path.map(({ longitude, latitude }) => [longitude, latitude]) },
        },
        color: { type: "identity" },
        marks: [
          Plot.line(path, { ...place, stroke: COLOUR.main, strokeWidth: 3 }),
          Plot.dot(ends, { ...place, r: 4.5, fill: COLOUR.paper, stroke: COLOUR.ink, strokeWidth: 2 }),
          Plot.dot(marked, { ...place, r: 6, fill: "colour", stroke: COLOUR.paper, title: "name" }),
          Plot.text([ends[0]], { ...label, dy: -14 }),
          Plot.text([ends[1]], { ...label, dy: 15 }),
        ],
      })}
    />
  );
}
