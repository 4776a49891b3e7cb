import { GraphQLError } from "graphql";

const STATUSES = {
  BAD_REQUEST: 400,
  LIMIT_EXCEEDED: 400,
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  RATE_LIMITED: 429,
  OVERLOADED: 503,
  UNAVAILABLE: 503,
};

/** The answer to a request of which nothing was run. It may be thrown before Apollo Server or within it. */
export class Refusal extends GraphQLError {
  readonly headers = new Map<string, string>();

  constructor(
    readonly code: keyof typeof STATUSES,
    message: string,
    readonly status: number = STATUSES[code],
  ) {
    super(message, { extensions: { code } });
    if (status === 401) this.headers.set("www-authenticate", "Bearer");
    if (status === 429 || status === 503) this.headers.set("retry-after", "1");
    this.extensions.http = { status, headers: this.headers };
  }
}

export function pastLimit(what: string, limit: number, cure: string): Refusal {
  return new Refusal("LIMIT_EXCEEDED", `${what} ${limit.toLocaleString("en")} at most; ${cure}.`);
}
