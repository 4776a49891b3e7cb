import type pg from "pg";

/** For another process, which takes a URL. */
export function connectionUrl({ connectionString, user, password, host, port, database }: pg.ClientConfig): string {
  return (
    connectionString ??
    `postgres://${user}:${encodeURIComponent(password as string)}@${host}:${port}/${database}?sslmode=disable`
  );
}
