-- CreateEnum
CREATE TYPE "event_type" AS ENUM ('harsh_acceleration', 'harsh_braking', 'harsh_cornering', 'speeding');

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
