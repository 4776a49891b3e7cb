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

-- CreateIndex
CREATE UNIQUE INDEX "road_segments_id_key" ON "road_segments"("id");

-- CreateIndex
CREATE INDEX "road_segments_road_key_idx" ON "road_segments"("road", "key");

-- CreateIndex
CREATE INDEX "road_segments_tile_idx" ON "road_segments"("tile");
