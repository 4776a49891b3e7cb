-- CreateSchema
CREATE SCHEMA IF NOT EXISTS "public";

-- CreateEnum
CREATE TYPE "road_type" AS ENUM ('urban', 'extraurban', 'highway', 'unknown');

-- CreateEnum
CREATE TYPE "trip_status" AS ENUM ('counted', 'overlapped', 'excluded', 'withdrawn');

-- CreateEnum
CREATE TYPE "exclusion_status" AS ENUM ('requested', 'granted', 'refused');

-- CreateEnum
CREATE TYPE "job_kind" AS ENUM ('training', 'rescoring', 'rebuilding', 'monitoring');

-- CreateEnum
CREATE TYPE "job_state" AS ENUM ('queued', 'running', 'succeeded', 'failed', 'cancelled');

-- CreateTable
CREATE TABLE "vehicles" (
    "key" SERIAL NOT NULL,
    "id" TEXT NOT NULL,
    "time_zone" TEXT NOT NULL,
    "vehicle_type" TEXT,
    "country" TEXT,
    "device_type" TEXT,
    "data_version" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "vehicles_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "enrolments" (
    "vehicle_key" INTEGER NOT NULL,
    "ordinal" INTEGER NOT NULL,
    "policyholder_id" TEXT,
    "enrolled_on" DATE,
    "start_is_inferred" BOOLEAN NOT NULL,
    "withdrawn_on" DATE,
    "base_premium" DECIMAL(16,4),

    CONSTRAINT "enrolments_pkey" PRIMARY KEY ("vehicle_key","ordinal")
);

-- CreateTable
CREATE TABLE "trips" (
    "vehicle_key" INTEGER NOT NULL,
    "started_at" TIMESTAMPTZ(3) NOT NULL,
    "ended_at" TIMESTAMPTZ(3) NOT NULL,
    "distance_km" DOUBLE PRECISION NOT NULL,
    "avg_instant_speed_kmh" DOUBLE PRECISION,
    "speed_limit_kmh" DOUBLE PRECISION,
    "speeding_count" DOUBLE PRECISION,
    "start_latitude" DOUBLE PRECISION,
    "start_longitude" DOUBLE PRECISION,
    "end_latitude" DOUBLE PRECISION,
    "end_longitude" DOUBLE PRECISION,
    "road_type" "road_type" NOT NULL,
    "status" "trip_status" NOT NULL,
    "from_points" BOOLEAN NOT NULL,
    "is_wall_clock" BOOLEAN NOT NULL,
    "trip_id" TEXT NOT NULL,

    CONSTRAINT "trips_pkey" PRIMARY KEY ("vehicle_key","started_at","from_points","trip_id")
);

-- CreateTable
CREATE TABLE "point_days" (
    "vehicle_key" INTEGER NOT NULL,
    "day" DATE NOT NULL,
    "first_at" TIMESTAMPTZ(3) NOT NULL,
    "last_at" TIMESTAMPTZ(3) NOT NULL,
    "points" BYTEA NOT NULL,

    CONSTRAINT "point_days_pkey" PRIMARY KEY ("vehicle_key","day")
);

-- CreateTable
CREATE TABLE "day_blocks" (
    "vehicle_key" INTEGER NOT NULL,
    "first_day" DATE NOT NULL,
    "signals" INTEGER NOT NULL,
    "distance_km" DOUBLE PRECISION[],
    "driving_minutes" DOUBLE PRECISION[],
    "trip_count" DOUBLE PRECISION[],
    "cells" BYTEA NOT NULL,

    CONSTRAINT "day_blocks_pkey" PRIMARY KEY ("vehicle_key","first_day")
);

-- CreateTable
CREATE TABLE "exclusions" (
    "id" UUID NOT NULL,
    "vehicle_key" INTEGER NOT NULL,
    "starts_at" TIMESTAMPTZ(3) NOT NULL,
    "ends_at" TIMESTAMPTZ(3) NOT NULL,
    "reason" TEXT,
    "status" "exclusion_status" NOT NULL DEFAULT 'requested',
    "requested_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "decided_by" TEXT,
    "decided_at" TIMESTAMPTZ(3),

    CONSTRAINT "exclusions_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "claims" (
    "vehicle_key" INTEGER NOT NULL,
    "claim_id" TEXT NOT NULL,
    "occurred_on" DATE NOT NULL,
    "reported_on" DATE,
    "amount" DECIMAL(16,4),
    "at_fault" BOOLEAN,
    "withdrawn" BOOLEAN NOT NULL,

    CONSTRAINT "claims_pkey" PRIMARY KEY ("vehicle_key","claim_id")
);

-- CreateTable
CREATE TABLE "claim_extracts" (
    "first_day" DATE NOT NULL,
    "last_day" DATE NOT NULL,
    "last_vehicle_key" INTEGER NOT NULL,

    CONSTRAINT "claim_extracts_pkey" PRIMARY KEY ("first_day","last_day")
);

-- CreateTable
CREATE TABLE "models" (
    "version" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "card" JSON NOT NULL,
    "file" BYTEA NOT NULL,

    CONSTRAINT "models_pkey" PRIMARY KEY ("version")
);

-- CreateTable
CREATE TABLE "promotions" (
    "id" SERIAL NOT NULL,
    "kind" TEXT NOT NULL,
    "model_version" TEXT NOT NULL,
    "promoted_by" TEXT NOT NULL,
    "promoted_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "restores_id" INTEGER,

    CONSTRAINT "promotions_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "book_balances" (
    "promotion_id" INTEGER NOT NULL,
    "as_of" DATE NOT NULL,
    "rated_vehicles" INTEGER NOT NULL,
    "mean_frequency" DOUBLE PRECISION NOT NULL,
    "intercept" DOUBLE PRECISION NOT NULL,
    "slope" DOUBLE PRECISION NOT NULL,
    "lowest_base_premium" DOUBLE PRECISION NOT NULL,
    "highest_base_premium" DOUBLE PRECISION NOT NULL,
    "balance" DOUBLE PRECISION NOT NULL,
    "percentiles" DOUBLE PRECISION[],

    CONSTRAINT "book_balances_pkey" PRIMARY KEY ("promotion_id")
);

-- CreateTable
CREATE TABLE "scores" (
    "vehicle_key" INTEGER NOT NULL,
    "status" TEXT NOT NULL,
    "probability" DOUBLE PRECISION,
    "data_version" INTEGER NOT NULL,
    "as_of" DATE NOT NULL,
    "model_version" TEXT,
    "job_id" INTEGER NOT NULL,

    CONSTRAINT "scores_pkey" PRIMARY KEY ("vehicle_key")
);

-- CreateTable
CREATE TABLE "monitoring_reports" (
    "id" SERIAL NOT NULL,
    "model_version" TEXT NOT NULL,
    "as_of" DATE NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "findings" JSONB NOT NULL,

    CONSTRAINT "monitoring_reports_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "jobs" (
    "id" SERIAL NOT NULL,
    "kind" "job_kind" NOT NULL,
    "state" "job_state" NOT NULL DEFAULT 'queued',
    "options" JSONB NOT NULL,
    "requested_by" TEXT NOT NULL,
    "occasion" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "started_at" TIMESTAMPTZ(3),
    "finished_at" TIMESTAMPTZ(3),
    "result" JSONB,
    "error" TEXT,

    CONSTRAINT "jobs_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "job_parts" (
    "id" UUID NOT NULL,
    "job_id" INTEGER NOT NULL,
    "after_id" TEXT NOT NULL,
    "last_id" TEXT,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "lease" UUID,
    "worker" TEXT,
    "heartbeat_at" TIMESTAMPTZ(3),
    "stage" TEXT,
    "done" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "total" DOUBLE PRECISION NOT NULL,
    "result" JSONB,

    CONSTRAINT "job_parts_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "vehicles_id_key" ON "vehicles"("id");

-- CreateIndex
CREATE INDEX "enrolments_policyholder_id_idx" ON "enrolments"("policyholder_id");

-- CreateIndex
CREATE UNIQUE INDEX "trips_vehicle_key_trip_id_key" ON "trips"("vehicle_key", "trip_id") WHERE (trip_id <> '');

-- CreateIndex
CREATE INDEX "exclusions_status_id_idx" ON "exclusions"("status", "id");

-- CreateIndex
CREATE UNIQUE INDEX "exclusions_vehicle_key_starts_at_ends_at_key" ON "exclusions"("vehicle_key", "starts_at", "ends_at");

-- CreateIndex
CREATE UNIQUE INDEX "claims_claim_id_key" ON "claims"("claim_id");

-- CreateIndex
CREATE INDEX "promotions_kind_id_idx" ON "promotions"("kind", "id");

-- CreateIndex
CREATE INDEX "monitoring_reports_model_version_as_of_id_idx" ON "monitoring_reports"("model_version", "as_of", "id");

-- CreateIndex
CREATE UNIQUE INDEX "jobs_occasion_key" ON "jobs"("occasion");

-- CreateIndex
CREATE UNIQUE INDEX "job_parts_lease_key" ON "job_parts"("lease");

-- CreateIndex
CREATE INDEX "job_parts_job_id_idx" ON "job_parts"("job_id");

-- AddForeignKey
ALTER TABLE "enrolments" ADD CONSTRAINT "enrolments_vehicle_key_fkey" FOREIGN KEY ("vehicle_key") REFERENCES "vehicles"("key") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "exclusions" ADD CONSTRAINT "exclusions_vehicle_key_fkey" FOREIGN KEY ("vehicle_key") REFERENCES "vehicles"("key") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "claims" ADD CONSTRAINT "claims_vehicle_key_fkey" FOREIGN KEY ("vehicle_key") REFERENCES "vehicles"("key") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "promotions" ADD CONSTRAINT "promotions_model_version_fkey" FOREIGN KEY ("model_version") REFERENCES "models"("version") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "book_balances" ADD CONSTRAINT "book_balances_promotion_id_fkey" FOREIGN KEY ("promotion_id") REFERENCES "promotions"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "scores" ADD CONSTRAINT "scores_vehicle_key_fkey" FOREIGN KEY ("vehicle_key") REFERENCES "vehicles"("key") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "monitoring_reports" ADD CONSTRAINT "monitoring_reports_model_version_fkey" FOREIGN KEY ("model_version") REFERENCES "models"("version") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "job_parts" ADD CONSTRAINT "job_parts_job_id_fkey" FOREIGN KEY ("job_id") REFERENCES "jobs"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- What follows has no spelling in Prisma's schema.

-- Packed numbers hardly compress, and trying would slow every import.
ALTER TABLE "day_blocks" SET (toast_tuple_target = 8160), ALTER COLUMN "cells" SET STORAGE EXTERNAL;
ALTER TABLE "point_days" ALTER COLUMN "points" SET STORAGE EXTERNAL;

CREATE VIEW "daily_totals" AS
SELECT vehicles.id AS vehicle_id, first_day + (day.number::int - 1) AS date,
       day.distance_km, day.driving_minutes, day.trip_count::int AS trip_count
FROM day_blocks
JOIN vehicles ON vehicles.key = vehicle_key
CROSS JOIN unnest(distance_km, driving_minutes, trip_count) WITH ORDINALITY
  AS day (distance_km, driving_minutes, trip_count, number)
WHERE signals & (1 << (day.number::int - 1)) <> 0;

CREATE VIEW "latest_scores" AS
SELECT vehicles.id AS vehicle_id, status, probability, as_of, model_version, scores.data_version,
       scores.data_version <> vehicles.data_version AS data_has_changed
FROM scores
JOIN vehicles ON vehicles.key = vehicle_key;
