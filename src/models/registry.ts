import { UserError } from "../common/errors.js";
import { isPlainName } from "../common/text.js";
import type { Prisma, Promotion } from "../store/generated/client.js";
import type { Database, Transaction } from "../store/store.js";
import { versionOf } from "./model-file.js";

export type { Promotion };

export const MODEL_KINDS = ["risk", "severity", "safety", "roads"] as const;
export type ModelKind = (typeof MODEL_KINDS)[number];

/** What every kind of model says of itself. */
export interface ModelCard {
  kind: ModelKind;
  /** It was trained on simulated data, and so says nothing of real drivers. */
  simulated: boolean;
  /** On rows that no choice was made on. */
  auc: number | null;
  /** Clauses that say why it may not be promoted; none if it may. */
  objections: string[];
}

export interface StoredModel<Card extends ModelCard = ModelCard> {
  version: string;
  createdAt: Date;
  card: Card;
}

const SUMMARY = { version: true, createdAt: true, card: true } as const;

/** Gives its version. Storing a file again changes nothing. */
export async function storeModel({ prisma }: Database, card: ModelCard, file: Uint8Array): Promise<string> {
  const version = versionOf(card.kind, file);
  const data = {
    version,
    kind: card.kind,
    card: card as unknown as Prisma.InputJsonObject,
    file: new Uint8Array(file),
  };
  await prisma.model.createMany({ data: [data], skipDuplicates: true });
  return version;
}

/** Newest first. */
export async function listModels({ prisma }: Database): Promise<StoredModel[]> {
  const rows = await prisma.model.findMany({ select: SUMMARY, orderBy: [{ createdAt: "desc" }, { version: "asc" }] });
  return rows as unknown as StoredModel[];
}

export async function findModel({ prisma }: Database, version: string): Promise<StoredModel | null> {
  const row = isPlainName(version) ? await prisma.model.findUnique({ where: { version }, select: SUMMARY }) : null;
  return row as StoredModel | null;
}

/** With no version, the risk model in use, or else the severity model in use, or else the newest. */
export async function requireModel(database: Database, version?: string): Promise<StoredModel> {
  const wanted =
    version ??
    ((await currentPromotion(database, "risk")) ?? (await currentPromotion(database, "severity")))?.modelVersion;
  const model = wanted === undefined ? (await listModels(database)).at(0) : await findModel(database, wanted);
  if (model) return model;
  throw new UserError(
    version === undefined
      ? 'There is no model yet; run "telerisk train risk".'
      : `There is no model ${version}; "telerisk models list" shows the versions.`,
  );
}

export async function loadModelFile({ prisma }: Database, version: string): Promise<Uint8Array> {
  return (await prisma.model.findUniqueOrThrow({ where: { version }, select: { file: true } })).file;
}

export function currentPromotion({ prisma }: Database, kind: ModelKind): Promise<Promotion | null> {
  return prisma.promotion.findFirst({ where: { kind }, orderBy: { id: "desc" } });
}

/** Newest first. */
export function listPromotions({ prisma }: Database, modelVersion?: string): Promise<Promotion[]> {
  return prisma.promotion.findMany({ where: { modelVersion }, orderBy: { id: "desc" } });
}

export function refuseIfUnfit({ version, card }: StoredModel): void {
  if (card.objections.length === 0) return;
  throw new UserError(
    `Model ${version} is stored but was not promoted, because ${card.objections.join(", and ")}; ` +
      `"telerisk models show ${version}" has its figures.`,
  );
}

export type NewPromotion = Pick<Promotion, "modelVersion" | "promotedBy"> & { kind: ModelKind; restoresId?: number };

export function recordPromotion({ prisma }: Transaction, data: NewPromotion): Promise<Promotion> {
  return prisma.promotion.create({ data });
}

/** The promotion that a rollback brings back. */
export async function promotionBefore(database: Database, kind: ModelKind): Promise<Promotion> {
  const current = await currentPromotion(database, kind);
  const before =
    current &&
    (await database.prisma.promotion.findFirst({
      where: { kind, id: { lt: current.restoresId ?? current.id } },
      orderBy: { id: "desc" },
    }));
  if (before) return before;
  throw new UserError(`No ${kind} model was in use before this one, so there is none to roll back to.`);
}
