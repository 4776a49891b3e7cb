import type { VNode } from "preact";
import { addDays, counted, NONE, number, sumOf } from "../format.js";
import { useQuery } from "../hooks.js";
import { keysOf, ROADS, SLOTS } from "../names.js";
import { graphql, type ResultOf } from "../schema.js";
import { Card } from "../ui/layout.js";
import { Empty, Loaded } from "../ui/states.js";
import { Calendar } from "./calendar.js";
import { found, type Subject } from "./subject.js";

const DAYS = graphql(`
  query Days($id: ID!, $from: Date!, $to: Date!) {
    vehicle(id: $id) {
      dailyAggregates(from: $from, to: $to) {
        date
        distanceKm
        parts {
          slot
          roadType
          distanceKm
        }
      }
    }
  }
`);

type Days = NonNullable<ResultOf<typeof DAYS>["vehicle"]>["dailyAggregates"];

const distanceOf = (parts: { distanceKm: number }[]): number => sumOf(parts, ({ distanceKm }) => distanceKm);

/** Two cards, on the year before `asOf`. */
export function Driving({ id, asOf }: Subject): VNode {
  const year = { from: addDays(asOf, -364), to: addDays(asOf, -1) };
  const query = useQuery(DAYS, { id, ...year });
  const days = query.data?.vehicle?.dailyAggregates;
  const withDays = (draw: (days: Days) => VNode): VNode => (
    <Loaded query={query}>
      {(data) => (days?.length ? draw(found(data).dailyAggregates) : <Empty title="No driving in this year" />)}
    </Loaded>
  );
  return (
    <>
      <Card half title="Time of day and kind of road" lead="Kilometres in the last year.">
        {withDays((days) => (
          <TimeAndRoad days={days} />
        ))}
      </Card>
      <Card
        title="Calendar of driving"
        lead={
          !!days?.length &&
          `${number(distanceOf(days))} km on ${counted(days.length, "day")} of the last year. A stronger colour is further.`
        }
      >
        {withDays((days) => (
          <Calendar days={days} {...year} />
        ))}
      </Card>
    </>
  );
}

function TimeAndRoad({ days }: { days: Days }): VNode {
  const parts = days.flatMap((day) => day.parts);
  const roads = keysOf(ROADS).filter((road) => road !== "UNKNOWN" || parts.some(({ roadType }) => roadType === road));
  const rows = keysOf(SLOTS).map((slot) => ({
    ...SLOTS[slot],
    distances: roads.map((road) => distanceOf(parts.filter((part) => part.slot === slot && part.roadType === road))),
  }));
  const furthest = Math.max(...rows.flatMap(({ distances }) => distances)) || 1;
  return (
    <table class="heat">
      <thead>
        <tr>
          <th scope="col">Hours</th>
          {roads.map((road) => (
            <th scope="col">{ROADS[road]}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ name, hours, distances }) => (
          <tr>
            <th scope="row">
              {name} <small>{hours}</small>
            </th>
            {distances.map((km) => (
              <td style={{ "--heat": String(km / furthest) }}>{km > 0 ? number(km) : NONE}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
