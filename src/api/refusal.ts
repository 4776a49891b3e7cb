const STATUSES = {
  BAD_REQUEST: 400,
  LIMIT_EXCEEDED: 400,
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  RATE_LIMITED: 429,
  OVERLOADED: 503,
  UNAVAILABLE: 503,
};

/** The answer to a request of which nothing was run. */
export class Refusal extends Error {
  readonly headers: Record<string, string> = {};

  constructor(
    readonly code: keyof typeof STATUSES,
    message: string,
    readonly status: number = STATUSES[code],
  ) {
    super(message);
    if (status === 401) this.headers["www-authenticate"] = "Bearer";
    if (status === 429 || status === 503) this.headers["retry-after"] = "1";
  }
}

export function pastLimit(what: string, limit: number, cure: string): Refusal {
  return new Refusal("LIMIT_EXCEEDED", `${what} ${limit.toLocaleString("en")} at most; ${cure}.`);
}
