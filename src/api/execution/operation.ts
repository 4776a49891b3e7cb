import * as gql from "graphql";
import type { CompiledQuery } from "graphql-jit";
import type { Context } from "../context.js";
import { costOf } from "../limits/cost.js";
import type { Variables } from "../limits/field-size.js";
import { compile } from "./compile.js";

/** Compiling takes milliseconds, which some forty small requests or one large one repay. */
const [WORTH_COMPILING, COST_OF_A_REQUEST] = [20_000, 500];
const PENALTY_RUNS = 20;

/** What is worked out once for an operation, and kept for as long as Apollo keeps its document. */
export class Operation {
  private static readonly known = new WeakMap<gql.OperationDefinitionNode, Operation>();

  readonly cost: (variables: Variables) => number;
  private spent = 0;
  private compiled?: Promise<CompiledQuery | null>;

  private constructor(
    private readonly schema: gql.GraphQLSchema,
    private readonly document: gql.DocumentNode,
    private readonly node: gql.OperationDefinitionNode,
  ) {
    this.cost = costOf(schema, document, node);
  }

  static of(schema: gql.GraphQLSchema, document: gql.DocumentNode, node: gql.OperationDefinitionNode): Operation {
    let operation = this.known.get(node);
    if (!operation) this.known.set(node, (operation = new Operation(schema, document, node)));
    return operation;
  }

  /**
   * A query in much use runs as compiled code, whose answer is taken only if it has no error. Otherwise the query runs
   * again in graphql-js, so every error, and every null that one causes, comes from the reference implementation.
   */
  async run(contextValue: Context, variableValues: Variables, cost: number): Promise<gql.ExecutionResult> {
    const { schema, document, node } = this;
    this.spent += cost + COST_OF_A_REQUEST;
    const compiled = this.spent >= WORTH_COMPILING && (await (this.compiled ??= compile(schema, document, node)));
    if (
      compiled &&
      !gql.getVariableValues(schema, node.variableDefinitions ?? [], variableValues, { maxErrors: 1 }).errors
    ) {
      const result = await compiled.query(undefined, contextValue, variableValues);
      if (!result.errors) return result;
      // So that a query which keeps failing does not keep running twice.
      this.spent = -PENALTY_RUNS * (cost + COST_OF_A_REQUEST);
    }
    return gql.execute({ schema, document, contextValue, variableValues, operationName: node.name?.value });
  }
}
