import { dateOf, utcDayOf, type Day } from "../../common/calendar.js";
import { currentPromotion } from "../../models/registry.js";
import type { Prisma, MonitoringReport as Row } from "../../store/generated/client.js";
import type { Database } from "../../store/store.js";
import type { ClaimsFindings } from "./claims-experience.js";
import type { Drift, DriftLevel } from "./measure-drift.js";

export type Findings = ClaimsFindings & {
  ratedVehicles: number;
  /** The probability, then each input. None if no vehicle is rated. */
  drift: Drift[];
  /** The worst among them. */
  driftLevel: DriftLevel | null;
};

export type MonitoringReport = Findings & { id: number; modelVersion: string; asOf: Day; createdAt: Date };

/** What is known of a report before it is stored. */
export interface Observation {
  modelVersion: string;
  asOf: Day;
  findings: Findings;
}

function reportOf({ findings, asOf, ...row }: Row): MonitoringReport {
  return { ...row, asOf: utcDayOf(asOf), ...(findings as unknown as Findings) };
}

export async function storeReport({ prisma }: Database, observation: Observation): Promise<MonitoringReport> {
  const findings = observation.findings as unknown as Prisma.InputJsonObject;
  const data = { modelVersion: observation.modelVersion, asOf: dateOf(observation.asOf), findings };
  return reportOf(await prisma.monitoringReport.create({ data }));
}

export async function findReport({ prisma }: Database, id: number): Promise<MonitoringReport | null> {
  const row = await prisma.monitoringReport.findUnique({ where: { id } });
  return row && reportOf(row);
}

/** Of the model in use, and by its date, so that a look at the past does not pass for the present. */
export async function latestReport(database: Database): Promise<MonitoringReport | null> {
  const promotion = await currentPromotion(database, "risk");
  const row =
    promotion &&
    (await database.prisma.monitoringReport.findFirst({
      where: { modelVersion: promotion.modelVersion },
      orderBy: [{ asOf: "desc" }, { id: "desc" }],
    }));
  return row && reportOf(row);
}

/** Of every model, the last made first. */
export async function listReports({ prisma }: Database, count: number, before?: number): Promise<MonitoringReport[]> {
  const rows = await prisma.monitoringReport.findMany({
    where: { id: { lt: before } },
    orderBy: { id: "desc" },
    take: count,
  });
  return rows.map(reportOf);
}
