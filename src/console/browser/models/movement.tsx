import type { VNode } from "preact";
import { change, number } from "../format.js";
import { linkTo } from "../router.js";
import { graphql, type ResultOf } from "../schema.js";
import { Bars, toneOf, type Bar } from "../ui/bars.js";
import { Empty } from "../ui/states.js";
import { Table } from "../ui/table.js";

export const MOVEMENT = graphql(`
  fragment Movement on Movement {
    bands {
      from
      to
      vehicles
    }
    largestRises {
      vehicleId
      incumbent
      candidate
      change
    }
    largestFalls {
      vehicleId
      incumbent
      candidate
      change
    }
  }
`);

type Movement = ResultOf<typeof MOVEMENT>;

const MOVERS_SHOWN = 3;

export function ChangeBands({ bands }: Movement): VNode {
  const bars = bands.map(({ from, to, vehicles }): Bar => {
    const [low, high] = [from ?? -Infinity, to ?? Infinity];
    return {
      name:
        from === null
          ? `${change(to, 0)} or lower`
          : to === null
            ? `${change(from, 0)} or higher`
            : `${change(from, 0)} to ${change(to, 0)}`,
      to: vehicles,
      figure: number(vehicles),
      tone: low < 0 && high > 0 ? "muted" : toneOf(high),
    };
  });
  return <Bars bars={bars} />;
}

export function Movers({ largestRises, largestFalls }: Movement): VNode {
  const movers = [...largestRises.slice(0, MOVERS_SHOWN), ...largestFalls.slice(0, MOVERS_SHOWN)];
  if (movers.length === 0) return <Empty title="No factor moves" />;
  return (
    <Table
      label="The largest moves"
      rows={movers}
      columns={[
        { name: "Vehicle", cell: ({ vehicleId }) => <a href={linkTo("vehicles", vehicleId)}>{vehicleId}</a> },
        { name: "Before", figure: true, cell: ({ incumbent }) => number(incumbent, 4) },
        { name: "After", figure: true, cell: ({ candidate }) => number(candidate, 4) },
        { name: "Change", figure: true, cell: (mover) => change(mover.change) },
      ]}
    />
  );
}
