-- CreateEnum
CREATE TYPE "audit_action" AS ENUM ('positions_read', 'data_exported', 'vehicle_erased', 'retention_changed', 'model_promoted', 'model_rolled_back', 'plan_drafted', 'plan_activated', 'plan_rolled_back');

-- DropForeignKey
ALTER TABLE "book_balances" DROP CONSTRAINT "book_balances_promotion_id_fkey";

-- DropTable
DROP TABLE "book_balances";

-- CreateTable
CREATE TABLE "plans" (
    "id" SERIAL NOT NULL,
    "name" TEXT NOT NULL,
    "starts_on" DATE,
    "terms" JSONB NOT NULL,
    "drafted_by" TEXT NOT NULL,
    "drafted_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "plans_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "tariffs" (
    "id" SERIAL NOT NULL,
    "plan_id" INTEGER NOT NULL,
    "risk_version" TEXT,
    "severity_version" TEXT,
    "risk_promotion_id" INTEGER,
    "severity_promotion_id" INTEGER,
    "book" JSONB,

    CONSTRAINT "tariffs_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "schedule_entries" (
    "schedule_id" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "tariff_id" INTEGER NOT NULL,

    CONSTRAINT "schedule_entries_pkey" PRIMARY KEY ("schedule_id","position")
);

-- CreateTable
CREATE TABLE "quotes" (
    "id" UUID NOT NULL,
    "issued_at" TIMESTAMPTZ(3) NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,
    "as_of" DATE NOT NULL,
    "plan_id" INTEGER NOT NULL,
    "tariff_id" INTEGER,
    "base_premium" DECIMAL(30,18) NOT NULL,
    "factor" DECIMAL(6,4) NOT NULL,
    "premium" DECIMAL(16,2) NOT NULL,

    CONSTRAINT "quotes_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "quote_subjects" (
    "vehicle_key" INTEGER NOT NULL,
    "quote_id" UUID NOT NULL,
    "ordinal" INTEGER NOT NULL,
    "idempotency_key" TEXT NOT NULL,
    "is_as_of_given" BOOLEAN NOT NULL,
    "workings" JSONB NOT NULL,

    CONSTRAINT "quote_subjects_pkey" PRIMARY KEY ("vehicle_key","quote_id")
);

-- CreateTable
CREATE TABLE "acceptances" (
    "quote_id" UUID NOT NULL,
    "accepted_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "cover_starts_on" DATE NOT NULL,
    "cover_ends_on" DATE NOT NULL,

    CONSTRAINT "acceptances_pkey" PRIMARY KEY ("quote_id")
);

-- CreateTable
CREATE TABLE "audit_entries" (
    "id" BIGSERIAL NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "actor" TEXT NOT NULL,
    "is_by_holder" BOOLEAN NOT NULL DEFAULT false,
    "action" "audit_action" NOT NULL,
    "vehicle_key" INTEGER,
    "detail" TEXT,

    CONSTRAINT "audit_entries_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "retention" (
    "id" BOOLEAN NOT NULL DEFAULT true,
    "days" INTEGER,
    "kept_from" DATE,
    "dropped_before" DATE,

    CONSTRAINT "retention_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "quote_subjects_quote_id_key" ON "quote_subjects"("quote_id");

-- CreateIndex
CREATE UNIQUE INDEX "quote_subjects_idempotency_key_key" ON "quote_subjects"("idempotency_key");

-- CreateIndex
CREATE INDEX "audit_entries_vehicle_key_id_idx" ON "audit_entries"("vehicle_key", "id");

-- CreateIndex
CREATE INDEX "audit_entries_action_id_idx" ON "audit_entries"("action", "id");

-- AddForeignKey
ALTER TABLE "tariffs" ADD CONSTRAINT "tariffs_plan_id_fkey" FOREIGN KEY ("plan_id") REFERENCES "plans"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "tariffs" ADD CONSTRAINT "tariffs_risk_version_fkey" FOREIGN KEY ("risk_version") REFERENCES "models"("version") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "tariffs" ADD CONSTRAINT "tariffs_severity_version_fkey" FOREIGN KEY ("severity_version") REFERENCES "models"("version") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "schedule_entries" ADD CONSTRAINT "schedule_entries_tariff_id_fkey" FOREIGN KEY ("tariff_id") REFERENCES "tariffs"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "quotes" ADD CONSTRAINT "quotes_plan_id_fkey" FOREIGN KEY ("plan_id") REFERENCES "plans"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "quotes" ADD CONSTRAINT "quotes_tariff_id_fkey" FOREIGN KEY ("tariff_id") REFERENCES "tariffs"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "quote_subjects" ADD CONSTRAINT "quote_subjects_vehicle_key_fkey" FOREIGN KEY ("vehicle_key") REFERENCES "vehicles"("key") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "quote_subjects" ADD CONSTRAINT "quote_subjects_quote_id_fkey" FOREIGN KEY ("quote_id") REFERENCES "quotes"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "acceptances" ADD CONSTRAINT "acceptances_quote_id_fkey" FOREIGN KEY ("quote_id") REFERENCES "quotes"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "audit_entries" ADD CONSTRAINT "audit_entries_vehicle_key_fkey" FOREIGN KEY ("vehicle_key") REFERENCES "vehicles"("key") ON DELETE SET NULL ON UPDATE CASCADE;

-- What follows has no spelling in Prisma's schema.

INSERT INTO "plans" (id, name, drafted_by, terms) VALUES (0, 'Default', 'telerisk', '{
  "riskModel": "promoted", "severity": null, "onlyFeatures": null, "ignoredFeatures": [],
  "passThrough": 0.5, "largestDiscount": 0.25, "largestSurcharge": 0.25, "largestRenewalChange": 0.1,
  "unratedFactor": 1, "quoteValidDays": 30, "termMonths": 12
}');
