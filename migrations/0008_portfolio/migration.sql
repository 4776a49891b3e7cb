-- AlterTable
ALTER TABLE "scores" ADD COLUMN     "base_premium" DECIMAL(16,4),
ADD COLUMN     "factor" DECIMAL(6,4),
ADD COLUMN     "premium" DECIMAL(16,2),
ADD COLUMN     "scored_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
ADD COLUMN     "tariff_id" INTEGER;

-- CreateIndex
CREATE INDEX "scores_probability_vehicle_key_idx" ON "scores"("probability", "vehicle_key");

-- CreateIndex
CREATE INDEX "scores_factor_vehicle_key_idx" ON "scores"("factor", "vehicle_key");

-- CreateIndex
CREATE INDEX "scores_premium_vehicle_key_idx" ON "scores"("premium", "vehicle_key");
