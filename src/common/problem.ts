export enum ProblemCode {
  NO_MODEL = "NO_MODEL",
  INSUFFICIENT_DATA = "INSUFFICIENT_DATA",
  STALE_DATA = "STALE_DATA",
  NOT_ENROLLED = "NOT_ENROLLED",
  SEGMENT_NOT_SCORED = "SEGMENT_NOT_SCORED",
  UNKNOWN_FACTOR = "UNKNOWN_FACTOR",
  UNKNOWN_STATE = "UNKNOWN_STATE",
  IMPOSSIBLE_EVIDENCE = "IMPOSSIBLE_EVIDENCE",
  NOT_FOUND = "NOT_FOUND",
  CONFLICT = "CONFLICT",
  EXPIRED = "EXPIRED",
  INVALID_INPUT = "INVALID_INPUT",
}

/** An outcome that a client is expected to handle. It is returned, never thrown. */
export class Problem {
  constructor(
    readonly code: ProblemCode,
    readonly message: string,
  ) {}
}
