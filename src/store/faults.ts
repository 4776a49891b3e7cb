const LOST_POSTGRES = new RegExp(
  [
    "connection (terminated|error)|terminating connection|closed the connection|database system is|reach database",
    "ECONNRE|EPIPE|ETIMEDOUT|EHOSTUNREACH|ENOTFOUND|EAI_AGAIN|timeout expired|timeout exceeded when trying to connect",
    "too many clients|remaining connection slots|read-only transaction",
    // PgBouncer's words.
    "server conn crashed|server login has been failing|pgbouncer cannot connect|query_wait_timeout",
  ].join("|"),
  "i",
);

/** A statement took longer than its store allows, and was cancelled. */
export class StatementTimeout extends Error {
  constructor(readonly seconds: number) {
    super(`A statement was cancelled after ${seconds} s.`);
  }
}

/** Whether the same work may well succeed later. By its words, since Prisma, pg and PgBouncer share no codes. */
export function isLostPostgres(error: unknown): boolean {
  const { message, code } = (error ?? {}) as NodeJS.ErrnoException;
  return LOST_POSTGRES.test(`${message} ${code}`);
}
