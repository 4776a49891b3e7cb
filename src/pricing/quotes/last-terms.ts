import type { Day } from "../../common/calendar.js";
import { columnsOf, dayFrom } from "../../store/sql.js";
import type { Database } from "../../store/store.js";

export interface EnrolmentKey {
  key: number;
  ordinal: number;
}

export interface LastTerm {
  /** Its quote's. */
  id: string;
  factor: string;
  coverStartsOn: Day;
  coverEndsOn: Day;
}

/** For each enrolment, the latest term that it has accepted, which a renewal follows. */
export async function lastTerms({ sql }: Database, enrolments: readonly EnrolmentKey[]): Promise<(LastTerm | null)[]> {
  const { rows } = await sql.query<{ term: LastTerm | null }>(
    `SELECT (
       SELECT json_build_object('id', id, 'factor', factor::text,
         'coverStartsOn', ${dayFrom("cover_starts_on")}, 'coverEndsOn', ${dayFrom("cover_ends_on")})
       FROM quote_subjects JOIN acceptances USING (quote_id) JOIN quotes ON id = quote_id
       WHERE vehicle_key = wanted.key AND ordinal = wanted.ordinal ORDER BY cover_starts_on DESC LIMIT 1
     ) AS term FROM unnest($1::int[], $2::int[]) WITH ORDINALITY AS wanted (key, ordinal, number) ORDER BY number`,
    columnsOf(enrolments, "key", "ordinal"),
  );
  return rows.map(({ term }) => term);
}
