import type { FastifyError, FastifyReply, FastifyRequest } from "fastify";
import { GraphQLError } from "graphql";
import { UserError } from "../common/errors.js";
import { isLostPostgres, StatementTimeout } from "../store/faults.js";
import { bodyTooLarge } from "./limits/admission.js";
import { Refusal } from "./refusal.js";

// Only what we wrote for users reaches them: no SQL, path or stack.

/** The errors of an operation that ran. */
export function explainErrors(errors: readonly GraphQLError[], request: FastifyRequest): GraphQLError[] {
  return errors.map((error) => {
    const { nodes, path, originalError: cause = error } = error;
    const isOfVariables = path === undefined;
    if (isOfVariables || cause instanceof GraphQLError) {
      request.story.codes.add(
        (error.extensions.code as string | undefined) ?? (isOfVariables ? "BAD_USER_INPUT" : "INTERNAL_SERVER_ERROR"),
      );
      return error;
    }
    const { message, extensions } = explain(cause, request);
    return new GraphQLError(message, { nodes, path, extensions });
  });
}

/** Whatever was thrown outside a field. */
export function sendFailure(error: FastifyError | Refusal, request: FastifyRequest, reply: FastifyReply): FastifyReply {
  const refusal = error instanceof Refusal ? error : asRefusal(error);
  if (!refusal) return reply.code(500).send({ errors: [explain(error, request)] });
  const { status, headers, code, message } = refusal;
  request.story.codes.add(code);
  return reply
    .code(status)
    .headers(Object.fromEntries(headers))
    .send({ errors: [{ message, extensions: { code } }] });
}

function asRefusal({ statusCode = 500, message }: FastifyError): Refusal | undefined {
  if (statusCode >= 500) return undefined;
  return statusCode === 413 ? bodyTooLarge() : new Refusal("BAD_REQUEST", message, statusCode);
}

export function explain(
  cause: unknown,
  { id, story }: FastifyRequest,
): { message: string; extensions: Record<string, string> } {
  const [code, message] = codeAndMessageOf(cause);
  story.codes.add(code);
  if (cause instanceof UserError) return { message, extensions: { code } };
  story.failure ??= cause;
  return { message, extensions: { code, requestId: id } };
}

function codeAndMessageOf(cause: unknown): [code: string, message: string] {
  if (cause instanceof UserError) return ["BAD_USER_INPUT", cause.message];
  if (cause instanceof StatementTimeout)
    return ["TIMEOUT", `The store took more than ${cause.seconds} s over one step; ask for less, or again later.`];
  if (isLostPostgres(cause)) return ["UNAVAILABLE", "The store does not answer; send the request again shortly."];
  return ["INTERNAL_SERVER_ERROR", "The server failed; its log has the cause."];
}
