import type { ComponentChildren, VNode } from "preact";

export interface Column<Row> {
  name: string;
  cell: (row: Row) => ComponentChildren;
  /** Set to the right. */
  figure?: boolean;
  /** Left out on a phone. */
  minor?: boolean;
  sort?: { direction: "ascending" | "descending" | undefined; toggle: () => void };
}

interface Rows<Row> {
  label: string;
  rows: readonly Row[];
  columns: Column<Row>[];
  /** Needed where rows hold controls, so that the focus does not pass to another row's. */
  keyOf?: (row: Row) => string;
}

/** The first column names each row. */
export function Table<Row>({ label, rows, columns, keyOf }: Rows<Row>): VNode {
  const classes = columns.map(({ figure, minor }) => [figure && "figure", minor && "minor"].filter(Boolean).join(" "));
  const [first, ...others] = columns;
  return (
    <Scrolling label={label}>
      <table>
        <thead>
          <tr>
            {columns.map(({ name, sort }, index) => (
              <th scope="col" class={classes[index]} aria-sort={sort?.direction}>
                {sort ? (
                  <button class="sort" onClick={sort.toggle}>
                    {name}
                  </button>
                ) : (
                  name
                )}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={keyOf?.(row)}>
              <th scope="row">{first.cell(row)}</th>
              {others.map(({ cell }, index) => (
                <td class={classes[index + 1]}>{cell(row)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scrolling>
  );
}

/** For what may be wider than a phone. The keyboard can scroll it. */
function Scrolling({ label, children }: { label: string; children: ComponentChildren }): VNode {
  return (
    <div class="scrolling" role="group" aria-label={label} tabindex={0}>
      {children}
    </div>
  );
}
