import type { VNode } from "preact";
import { useState } from "preact/hooks";

export interface Pages {
  after: string | null;
  /** The cursor of each page after the first, up to the one shown. */
  trail: string[];
  setTrail: (trail: string[]) => void;
}

/** Goes back to the first page when `list` changes. */
export function usePages(list = ""): Pages {
  const [place, setPlace] = useState({ list, trail: [] as string[] });
  if (place.list !== list) setPlace({ list, trail: [] });
  const trail = place.list === list ? place.trail : [];
  return { after: trail.at(-1) ?? null, trail, setTrail: (trail) => setPlace({ list, trail }) };
}

interface Paging {
  pages: Pages;
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

/** Its buttons are never `disabled`, which would drop the keyboard's focus at the last page. */
export function Pager({
  pages: { trail, after, setTrail },
  pageInfo: { hasNextPage, endCursor },
}: Paging): VNode | null {
  if (trail.length === 0 && !hasNextPage) return null;
  const next = (): unknown => hasNextPage && endCursor !== after && setTrail([...trail, endCursor!]);
  return (
    <div class="pager">
      <span>Page {trail.length + 1}</span>
      <button aria-disabled={trail.length === 0} onClick={() => setTrail(trail.slice(0, -1))}>
        Previous
      </button>
      <button aria-disabled={!hasNextPage} onClick={next}>
        Next
      </button>
    </div>
  );
}
