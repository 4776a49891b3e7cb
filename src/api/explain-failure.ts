import type { FastifyError, FastifyReply, FastifyRequest } from "fastify";
import { GraphQLError, type ExecutionResult, type FormattedExecutionResult, type GraphQLFormattedError } from "graphql";
import { UserError } from "../common/errors.js";
import { isLostPostgres, StatementTimeout } from "../store/faults.js";
import { bodyTooLarge } from "./limits/admission.js";
import { Refusal } from "./refusal.js";

// Only what we wrote for users reaches them: no SQL, path or stack.

export interface Answer extends FormattedExecutionResult {
  /** By default, 200. */
  status?: number;
  headers?: Record<string, string>;
}

/** Of an operation that ran, or whose variables were refused. */
export function explainResult({ data, errors }: ExecutionResult, request: FastifyRequest): Answer {
  if (!errors) return { data };
  return { status: data === undefined ? 400 : 200, data, errors: errors.map((error) => explainError(error, request)) };
}

function explainError(error: GraphQLError, request: FastifyRequest): GraphQLFormattedError {
  const { path, originalError: cause = error } = error;
  const isOfVariables = path === undefined;
  if (!isOfVariables && !(cause instanceof GraphQLError)) return { ...error.toJSON(), ...explain(cause, request) };
  const code =
    (error.extensions.code as string | undefined) ?? (isOfVariables ? "BAD_USER_INPUT" : "INTERNAL_SERVER_ERROR");
  request.story.codes.add(code);
  return { ...error.toJSON(), extensions: { code } };
}

/** Whatever was thrown outside a field. */
export function explainFailure(error: unknown, request: FastifyRequest): Answer {
  if (!(error instanceof Refusal)) return { status: 500, errors: [explain(error, request)] };
  const { status, headers, code, message } = error;
  request.story.codes.add(code);
  return { status, headers, errors: [{ message, extensions: { code } }] };
}

/** The same, before a request has reached Apollo Server. */
export function sendFailure(error: FastifyError | Refusal, request: FastifyRequest, reply: FastifyReply): FastifyReply {
  const { status = 500, headers = {}, errors } = explainFailure(asRefusal(error) ?? error, request);
  return reply.code(status).headers(headers).send({ errors });
}

function asRefusal({ statusCode = 500, message }: Error & { statusCode?: number }): Refusal | undefined {
  if (statusCode >= 500) return undefined;
  return statusCode === 413 ? bodyTooLarge() : new Refusal("BAD_REQUEST", message, statusCode);
}

function explain(cause: unknown, { id, story }: FastifyRequest): GraphQLFormattedError {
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
