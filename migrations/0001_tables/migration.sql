-- CreateSchema
CREATE SCHEMA IF NOT EXISTS "public";

-- CreateEnum
CREATE TYPE "event_type" AS ENUM ('harsh_acceleration', 'harsh_braking', 'harsh_cornering', 'speeding');

-- CreateEnum
CREATE TYPE "job_kind" AS ENUM ('training', 'rescoring', 'rebuilding', 'monitoring');

-- CreateEnum
CREATE TYPE "job_state" AS ENUM ('queued', 'running', 'succeeded', 'failed', 'cancelled');

-- CreateEnum
CREATE TYPE "audit_action" AS ENUM ('positions_read', 'data_exported', 'vehicle_erased', 'retention_changed', 'model_promoted', 'model_rolled_back', 'plan_drafted', 'plan_activated', 'plan_rolled_back');

-- CreateEnum
CREATE TYPE "road_type" AS ENUM ('urban', 'extraurban', 'highway', 'unknown');

-- CreateEnum
CREATE TYPE "trip_status" AS ENUM ('counted', 'overlapped', 'excluded', 'withdrawn');

-- CreateEnum
CREATE TYPE "exclusion_status" AS ENUM ('requested', 'granted', 'refused');

-- CreateTable
CREATE TABLE "events" (
    "vehicle_key" INTEGER NOT NULL,
    "occurred_at" TIMESTAMPTZ(3) NOT NULL,
    "type" "event_type" NOT NULL,
    "detected" BOOLEAN NOT NULL,
    "is_wall_clock" BOOLEAN NOT NULL,
    "latitude" DOUBLE PRECISION,
    "longitude" DOUBLE PRECISION,
    "speed_kmh" DOUBLE PRECISION,
    "peak_g" DOUBLE PRECISION,

    CONSTRAINT "events_pkey" PRIMARY KEY ("vehicle_key","occurred_at","type","detected")
);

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

-- CreateTable
CREATE TABLE "maps" (
    "id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "imported_at" TIMESTAMPTZ(3) NOT NULL,
    "urban_km" DOUBLE PRECISION NOT NULL,
    "extraurban_km" DOUBLE PRECISION NOT NULL,
    "highway_km" DOUBLE PRECISION NOT NULL,
    "stated_limit_km" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "maps_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "map_tiles" (
    "tile" INTEGER NOT NULL,
    "map_id" UUID NOT NULL,
    "part" INTEGER NOT NULL,
    "lines" BYTEA NOT NULL,

    CONSTRAINT "map_tiles_pkey" PRIMARY KEY ("tile","map_id","part")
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
CREATE TABLE "scores" (
    "vehicle_key" INTEGER NOT NULL,
    "status" TEXT NOT NULL,
    "probability" DOUBLE PRECISION,
    "data_version" INTEGER NOT NULL,
    "as_of" DATE NOT NULL,
    "model_version" TEXT,
    "job_id" INTEGER NOT NULL,
    "factor" DECIMAL(6,4),
    "base_premium" DECIMAL(16,4),
    "premium" DECIMAL(16,2),
    "tariff_id" INTEGER,
    "scored_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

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
CREATE TABLE "road_segments" (
    "key" SERIAL NOT NULL,
    "id" TEXT NOT NULL,
    "road" TEXT NOT NULL,
    "section" TEXT,
    "distance_km" DOUBLE PRECISION,
    "start_latitude" DOUBLE PRECISION,
    "start_longitude" DOUBLE PRECISION,
    "end_latitude" DOUBLE PRECISION,
    "end_longitude" DOUBLE PRECISION,
    "tile" INTEGER,
    "attributes" JSONB NOT NULL,
    "car_stars" SMALLINT,
    "motorcycle_stars" SMALLINT,
    "pedestrian_stars" SMALLINT,
    "bicycle_stars" SMALLINT,
    "simulated" BOOLEAN NOT NULL,

    CONSTRAINT "road_segments_pkey" PRIMARY KEY ("key")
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

-- CreateTable
CREATE TABLE "obd_hours" (
    "vehicle_key" INTEGER NOT NULL,
    "starts_at" TIMESTAMPTZ(3) NOT NULL,
    "samples" BYTEA NOT NULL,

    CONSTRAINT "obd_hours_pkey" PRIMARY KEY ("vehicle_key","starts_at")
);

-- CreateTable
CREATE TABLE "obd_drives" (
    "vehicle_key" INTEGER NOT NULL,
    "started_at" TIMESTAMPTZ(3) NOT NULL,
    "ended_at" TIMESTAMPTZ(3) NOT NULL,
    "day" DATE NOT NULL,
    "is_wall_clock" BOOLEAN NOT NULL,
    "urban_seconds" INTEGER NOT NULL,
    "urban_sum" DOUBLE PRECISION NOT NULL,
    "urban_squares" DOUBLE PRECISION NOT NULL,
    "highway_seconds" INTEGER NOT NULL,
    "highway_sum" DOUBLE PRECISION NOT NULL,
    "highway_squares" DOUBLE PRECISION NOT NULL,
    "separation" DOUBLE PRECISION,

    CONSTRAINT "obd_drives_pkey" PRIMARY KEY ("vehicle_key","started_at")
);

-- CreateTable
CREATE TABLE "obd_vehicles" (
    "vehicle_key" INTEGER NOT NULL,
    "draw" INTEGER NOT NULL,

    CONSTRAINT "obd_vehicles_pkey" PRIMARY KEY ("vehicle_key")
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
    "dense_km" DOUBLE PRECISION,
    "details" JSON,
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
    "is_misdated" BOOLEAN NOT NULL DEFAULT false,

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

-- CreateIndex
CREATE UNIQUE INDEX "vehicles_id_key" ON "vehicles"("id");

-- CreateIndex
CREATE INDEX "enrolments_policyholder_id_idx" ON "enrolments"("policyholder_id");

-- CreateIndex
CREATE UNIQUE INDEX "claims_claim_id_key" ON "claims"("claim_id");

-- CreateIndex
CREATE UNIQUE INDEX "jobs_occasion_key" ON "jobs"("occasion");

-- CreateIndex
CREATE UNIQUE INDEX "job_parts_lease_key" ON "job_parts"("lease");

-- CreateIndex
CREATE INDEX "job_parts_job_id_idx" ON "job_parts"("job_id");

-- CreateIndex
CREATE UNIQUE INDEX "maps_name_key" ON "maps"("name");

-- CreateIndex
CREATE UNIQUE INDEX "maps_digest_key" ON "maps"("digest");

-- CreateIndex
CREATE INDEX "promotions_kind_id_idx" ON "promotions"("kind", "id");

-- CreateIndex
CREATE INDEX "scores_probability_vehicle_key_idx" ON "scores"("probability", "vehicle_key");

-- CreateIndex
CREATE INDEX "scores_factor_vehicle_key_idx" ON "scores"("factor", "vehicle_key");

-- CreateIndex
CREATE INDEX "scores_premium_vehicle_key_idx" ON "scores"("premium", "vehicle_key");

-- CreateIndex
CREATE INDEX "monitoring_reports_model_version_as_of_id_idx" ON "monitoring_reports"("model_version", "as_of", "id");

-- CreateIndex
CREATE UNIQUE INDEX "quote_subjects_quote_id_key" ON "quote_subjects"("quote_id");

-- CreateIndex
CREATE UNIQUE INDEX "quote_subjects_idempotency_key_key" ON "quote_subjects"("idempotency_key");

-- CreateIndex
CREATE UNIQUE INDEX "road_segments_id_key" ON "road_segments"("id");

-- CreateIndex
CREATE INDEX "road_segments_road_key_idx" ON "road_segments"("road", "key");

-- CreateIndex
CREATE INDEX "road_segments_tile_idx" ON "road_segments"("tile");

-- CreateIndex
CREATE INDEX "audit_entries_vehicle_key_id_idx" ON "audit_entries"("vehicle_key", "id");

-- CreateIndex
CREATE INDEX "audit_entries_action_id_idx" ON "audit_entries"("action", "id");

-- CreateIndex
CREATE INDEX "obd_vehicles_draw_idx" ON "obd_vehicles"("draw");

-- CreateIndex
CREATE UNIQUE INDEX "trips_vehicle_key_trip_id_key" ON "trips"("vehicle_key", "trip_id") WHERE (trip_id <> '');

-- CreateIndex
CREATE INDEX "exclusions_status_id_idx" ON "exclusions"("status", "id");

-- CreateIndex
CREATE UNIQUE INDEX "exclusions_vehicle_key_starts_at_ends_at_key" ON "exclusions"("vehicle_key", "starts_at", "ends_at");

-- AddForeignKey
ALTER TABLE "enrolments" ADD CONSTRAINT "enrolments_vehicle_key_fkey" FOREIGN KEY ("vehicle_key") REFERENCES "vehicles"("key") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "claims" ADD CONSTRAINT "claims_vehicle_key_fkey" FOREIGN KEY ("vehicle_key") REFERENCES "vehicles"("key") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "job_parts" ADD CONSTRAINT "job_parts_job_id_fkey" FOREIGN KEY ("job_id") REFERENCES "jobs"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "promotions" ADD CONSTRAINT "promotions_model_version_fkey" FOREIGN KEY ("model_version") REFERENCES "models"("version") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "scores" ADD CONSTRAINT "scores_vehicle_key_fkey" FOREIGN KEY ("vehicle_key") REFERENCES "vehicles"("key") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "monitoring_reports" ADD CONSTRAINT "monitoring_reports_model_version_fkey" FOREIGN KEY ("model_version") REFERENCES "models"("version") ON DELETE RESTRICT ON UPDATE CASCADE;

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

-- AddForeignKey
ALTER TABLE "exclusions" ADD CONSTRAINT "exclusions_vehicle_key_fkey" FOREIGN KEY ("vehicle_key") REFERENCES "vehicles"("key") ON DELETE CASCADE ON UPDATE CASCADE;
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

INSERT INTO "plans" (id, name, drafted_by, terms) VALUES (0, 'Default', 'telerisk', '{
  "riskModel": "promoted", "severity": null, "onlyFeatures": null, "ignoredFeatures": [],
  "passThrough": 0.5, "largestDiscount": 0.25, "largestSurcharge": 0.25, "largestRenewalChange": 0.1,
  "unratedFactor": 1, "quoteValidDays": 30, "termMonths": 12
}');
