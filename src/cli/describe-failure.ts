import { getSystemErrorMap } from "node:util";
import { UserError } from "../common/errors.js";

const LOST_POSTGRES =
  /connection (terminated|error)|terminating connection|ECONNRE|closed the connection|database system is|reach database/i;

/** One sentence with the cause and the cure. */
export function describeFailure(error: unknown): string {
  const {
    message = String(error),
    code,
    errno = 0,
    path,
    syscall,
    port,
  } = error as NodeJS.ErrnoException & { port?: number };
  const cause = getSystemErrorMap().get(errno)?.[1];
  const oneLine = message.trim().replace(/\s*[\r\n]\s*/g, " ");
  if (error instanceof UserError) return oneLine;
  if (syscall === "listen") return `Cannot listen on port ${port} (${cause}); choose another with --port or --host.`;
  if (path && cause) return `Cannot use ${path} (${cause}); check the name and its permissions.`;
  if (LOST_POSTGRES.test(`${message} ${code}`) || code === "EPIPE") {
    return "The connection to Postgres was lost; what was committed is safe, so run the command again to finish.";
  }
  return `The command failed (${oneLine.slice(0, 300)}); set TELERISK_DEBUG=1 for the details.`;
}
