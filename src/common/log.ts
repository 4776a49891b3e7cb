import { pino, stdTimeFunctions, type DestinationStream, type Logger } from "pino";

export type Log = Logger;

const TOKENS = /eyJ[\w-]+\.[\w-]+\.[\w-]*/g;
const PASSWORDS = /(?<=:\/\/[^\s:/]{0,99}:)[^\s@]+(?=@)/g;
/** Two places of a degree already name a village. */
const COORDINATES = /(?<![\w.])-?\d{1,3}\.\d{2,}(?![\w.]\d)/g;
const LONGEST_TEXT = 4_000;

/** A line of JSON for each entry. Give a failure as `err`. */
export function createLog(level: string, destination: DestinationStream = process.stderr): Log {
  return pino(
    {
      level,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError, req: () => undefined },
    },
    destination,
  );
}

/** Chosen fields only: Postgres's `detail` quotes whole rows, and messages quote the value that was at fault. */
function describeError(error: unknown, depth = 0): object {
  if (!(error instanceof Error)) return { message: withoutSecrets(String(error)) };
  const { name, message, code, stack = "", cause } = error as NodeJS.ErrnoException;
  return {
    type: name,
    code,
    message: withoutSecrets(message),
    stack: stack
      .split("\n")
      .filter((line) => line.startsWith("    at "))
      .map((line) => withoutSecrets(line.trim())),
    cause: cause && depth < 3 ? describeError(cause, depth + 1) : undefined,
  };
}

function withoutSecrets(text: string): string {
  return text
    .slice(0, LONGEST_TEXT)
    .replace(TOKENS, "[token]")
    .replace(PASSWORDS, "[password]")
    .replace(COORDINATES, "[number]");
}
