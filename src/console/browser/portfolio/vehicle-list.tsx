import type { VNode } from "preact";
import { money, NONE, number, percent, words } from "../format.js";
import { useQuery, useSettled } from "../hooks.js";
import { keysOf, STATUSES } from "../names.js";
import { linkTo, useOption } from "../router.js";
import { graphql, type EnumOf, type ResultOf } from "../schema.js";
import { Field, Select } from "../ui/controls.js";
import { Card } from "../ui/layout.js";
import { Pager, usePages } from "../ui/pager.js";
import { Empty, Loaded, Tag } from "../ui/states.js";
import { Table, type Column } from "../ui/table.js";

const VEHICLES = graphql(`
  query Vehicles(
    $search: String
    $status: PortfolioStatus
    $orderBy: PortfolioOrder!
    $descending: Boolean!
    $after: String
  ) {
    portfolio {
      vehicles(search: $search, status: $status, orderBy: $orderBy, descending: $descending, first: 15, after: $after) {
        nodes {
          id
          vehicleType
          status
          probability
          factor
          premium
          isStale
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`);

type Entry = ResultOf<typeof VEHICLES>["portfolio"]["vehicles"]["nodes"][number];
type Order = EnumOf<"PortfolioOrder">;

const ORDERS: Order[] = ["ID", "PROBABILITY", "FACTOR", "PREMIUM"];

export function VehicleList(): VNode {
  const [search, setSearch] = useOption("search");
  const [status, setStatus] = useOption("status");
  const [sort, setSort] = useOption("sort");
  const [ascending, setAscending] = useOption("ascending");
  const listing = {
    search: useSettled(search),
    status: keysOf(STATUSES).find((each) => each === status),
    orderBy: ORDERS.find((each) => each === sort) ?? "PROBABILITY",
    descending: !ascending,
  };
  const pages = usePages(JSON.stringify(listing));
  const query = useQuery(VEHICLES, { ...listing, after: pages.after });

  const sorting = (order: Order): Column<Entry>["sort"] => ({
    direction: order !== listing.orderBy ? undefined : ascending ? "ascending" : "descending",
    toggle() {
      setSort(order);
      setAscending((order === listing.orderBy ? !ascending : order === "ID") ? "yes" : "");
    },
  });
  const columns: Column<Entry>[] = [
    { name: "Vehicle", sort: sorting("ID"), cell: vehicleCell },
    { name: "Type", minor: true, cell: ({ vehicleType }) => (vehicleType ? words(vehicleType) : NONE) },
    {
      name: "Status",
      minor: true,
      cell: ({ status }) => (status === "RATED" ? "Rated" : <Tag>{STATUSES[status].name}</Tag>),
    },
    { name: "Risk", figure: true, sort: sorting("PROBABILITY"), cell: ({ probability }) => percent(probability) },
    { name: "Factor", figure: true, sort: sorting("FACTOR"), cell: ({ factor }) => number(factor, 4) },
    { name: "Premium", figure: true, sort: sorting("PREMIUM"), cell: ({ premium }) => money(premium) },
  ];
  const statuses = keysOf(STATUSES).map((each) => [each, STATUSES[each].name] as const);

  return (
    <Card title="Vehicles">
      <div class="filters">
        <Field label="Vehicle or policyholder">
          <input
            type="search"

            maxlength={200}
            value={search}
            onInput={({ currentTarget }) => setSearch(currentTarget.value)}
          />
        </Field>
        <Select label="Status" value={listing.status ?? ""} onChange={setStatus} options={[["", "Any"], ...statuses]} />
      </div>
      <Loaded query={query}>
        {({ portfolio: { vehicles } }) => (
          <>
            {vehicles.nodes.length > 0 ? (
              <Table label="Vehicles" rows={vehicles.nodes} columns={columns} keyOf={({ id }) => id} />
            ) : (
              <Empty title="No vehicle matches">
                Search for part of a vehicle's id, or the whole of a policyholder's.
              </Empty>
            )}
            <Pager pages={pages} pageInfo={vehicles.pageInfo} />
          </>
        )}
      </Loaded>
    </Card>
  );
}

function vehicleCell({ id, isStale }: Entry): VNode {
  return (
    <>
      <a href={linkTo("vehicles", id)}>{id}</a> {isStale && <Tag tone="warn">Out of date</Tag>}
    </>
  );
}
