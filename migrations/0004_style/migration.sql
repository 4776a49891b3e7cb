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

-- CreateIndex
CREATE INDEX "obd_vehicles_draw_idx" ON "obd_vehicles"("draw");
