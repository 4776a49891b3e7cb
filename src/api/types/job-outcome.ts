import { createUnionType, Field, Int, ObjectType, type ClassType } from "type-graphql";
import type { Job, JobKind, JobResults } from "../../jobs/job.js";
import { findModel } from "../../models/registry.js";
import { findReport } from "../../risk/monitoring/reports.js";
import type { Database } from "../../store/store.js";
import { ModelType } from "./model.js";
import { MonitoringReportType } from "./monitoring.js";

@ObjectType({ description: "What a training made." })
class TrainingOutcome {
  @Field(() => ModelType, { description: "The model." })
  model!: object;

  @Field(() => Boolean, { description: "Whether the job put it in use." })
  promoted!: boolean;
}

@ObjectType({ description: "How many vehicles have a status." })
export class ScoreStatusCount {
  @Field(() => String, { description: "`RATED`, or a `ProblemCode`." })
  status!: string;

  @Field(() => Int, { description: "How many." })
  vehicles!: number;
}

@ObjectType({ description: "What a rescoring found." })
class RescoringOutcome {
  @Field(() => ModelType, { nullable: true, description: "The one in use when the job was made, if any was." })
  model!: object | null;

  @Field(() => Int, { description: "How many were scored." })
  vehicles!: number;

  @Field(() => [ScoreStatusCount], { description: "Each status that occurs." })
  statuses!: ScoreStatusCount[];
}

@ObjectType({ description: "What a rebuilding mended." })
class RebuildingOutcome {
  @Field(() => Int, { description: "How many were checked." })
  vehicles!: number;

  @Field(() => Int, { description: "How many had wrong aggregates, leaving out those mended by an attempt that died." })
  rebuilt!: number;
}

const TYPES = {
  training: TrainingOutcome,
  rescoring: RescoringOutcome,
  rebuilding: RebuildingOutcome,
  monitoring: MonitoringReportType,
};

export const JobOutcome: object = createUnionType<ClassType<object>[]>({
  name: "JobOutcome",
  description: "What a job of each kind gives.",
  types: () => Object.values(TYPES),
  resolveType: (outcome) => TYPES[(outcome as { kind: JobKind }).kind],
});

export async function outcomeOf(database: Database, { kind, result }: Job): Promise<object | null> {
  if (!result) return null;
  const {
    modelVersion,
    reportId,
    statuses = {},
  } = result as Partial<JobResults["rescoring"] & JobResults["monitoring"]>;
  if (reportId !== undefined) return { kind, ...(await findReport(database, reportId)) };
  return {
    kind,
    ...result,
    model: modelVersion ? await findModel(database, modelVersion) : null,
    statuses: Object.entries(statuses).map(([status, vehicles]) => ({ status, vehicles })),
  };
}
