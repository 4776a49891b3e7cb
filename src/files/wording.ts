const MAX_QUOTED_LENGTH = 60;
const MAX_LISTED = 40;

/** A user's value, short and on one line, for a message. */
export function quote(value: string): string {
  return JSON.stringify(value.length > MAX_QUOTED_LENGTH ? `${value.slice(0, MAX_QUOTED_LENGTH)}…` : value);
}

export function quoteAll(values: readonly string[]): string {
  const listed = values.slice(0, MAX_LISTED).map(quote).join(", ");
  return values.length > MAX_LISTED ? `${listed} and ${values.length - MAX_LISTED} more` : listed;
}

/** A cell that a message points to. */
export interface Sighting {
  line: number;
  text: string;
}

export function cite({ line, text }: Sighting): string {
  return `${quote(text)} on line ${line}`;
}

const SYSTEM_CAUSES: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  ENOTDIR: "there is no such folder",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  ENAMETOOLONG: "the name is too long",
};

/** Why the operating system refused, in plain words; undefined for an error that is not the system's. */
export function systemCause(error: unknown): string | undefined {
  const { code, syscall } = (error ?? {}) as NodeJS.ErrnoException;
  return code && syscall ? (SYSTEM_CAUSES[code] ?? `the system reports ${code}`) : undefined;
}
