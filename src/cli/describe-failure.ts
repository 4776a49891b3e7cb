import { getSystemErrorMap } from "node:util";
import { UserError } from "../common/errors.js";
import { isLostPostgres } from "../store/faults.js";

/** One sentence with the cause and the cure. */
export function describeFailure(error: unknown): string {
  const {
    message = String(error),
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
  if (isLostPostgres(error)) {
    return "The connection to Postgres was lost; what was committed is safe, so run the command again to finish.";
  }
  return `The command failed (${oneLine.slice(0, 300)}); set TELERISK_DEBUG=1 for the details.`;
}
