import type { FastifyRequest } from "fastify";
import { OperationTypeNode, type DocumentNode, type ExecutionResult, type OperationDefinitionNode } from "graphql";
import type { Settings } from "../../common/settings.js";
import type { Store } from "../../store/store.js";
import { explainFailure, explainResult, type Answer } from "../explain-failure.js";
import type { Admission } from "../limits/admission.js";
import type { Variables } from "../limits/field-size.js";
import { Loaders } from "../loaders.js";
import { pastLimit } from "../refusal.js";
import { schema } from "../schema.js";
import { SharedReads } from "../shared-reads.js";
import { Operation } from "./operation.js";

/** A valid document, and what was sent with it. */
export interface Asked {
  document: DocumentNode;
  operation: OperationDefinitionNode;
  variables: Variables;
}

/** A huge answer may take hundreds of megabytes while it is being made. */
const [HEAVY_COST, HUGE_COST] = [5_000, 150_000];

/** Prices an operation, waits for its turn and runs it. */
export class Executor {
  /** Heavy reads and writes have connections of their own, so that small reads never queue behind them. */
  readonly stores: { light: Store; heavy: Store };
  private readonly shared: SharedReads;

  constructor(
    store: Store,
    private readonly admission: Admission,
    private readonly settings: Settings,
  ) {
    const limits = { seconds: settings.statementSeconds };
    this.stores = { light: store.limitedTo(limits), heavy: store.limitedTo(limits) };
    this.shared = new SharedReads(this.stores.light);
  }

  async execute(asked: Asked, request: FastifyRequest): Promise<Answer> {
    try {
      return explainResult(await this.run(asked, request), request);
    } catch (error) {
      return explainFailure(error, request);
    }
  }

  async close(): Promise<void> {
    await Promise.all(Object.values(this.stores).map((store) => store.close()));
  }

  private async run(
    { document, operation: node, variables }: Asked,
    request: FastifyRequest,
  ): Promise<ExecutionResult> {
    const { story, viewer } = request;
    const operation = Operation.of(schema, document, node);
    const cost = operation.cost(variables);
    story.operation = { type: node.operation, name: node.name?.value.slice(0, 100), cost };
    if (cost > this.settings.costLimit) {
      const what = `This request would cost ${Math.round(cost).toLocaleString("en")}, and one may cost`;
      throw pastLimit(what, this.settings.costLimit, "ask for smaller pages, shorter ranges or fewer fields");
    }

    const lane =
      node.operation === OperationTypeNode.MUTATION
        ? "writes"
        : cost >= HUGE_COST
          ? "huge"
          : cost >= HEAVY_COST && "heavy";
    if (lane) await this.admission.enter(lane, request);
    const store = lane ? this.stores.heavy : this.stores.light;
    story.executedFrom = performance.now();
    return operation.run({ viewer, store, loaders: new Loaders(store, this.shared, viewer) }, variables, cost);
  }
}
