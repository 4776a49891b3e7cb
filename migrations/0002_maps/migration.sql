-- AlterTable
ALTER TABLE "trips" ADD COLUMN     "dense_km" DOUBLE PRECISION;
-- AlterTable
ALTER TABLE "trips" ADD COLUMN     "details" JSON;

-- AlterTable
ALTER TABLE "point_days" ADD COLUMN     "is_misdated" BOOLEAN NOT NULL DEFAULT false;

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

-- CreateIndex
CREATE UNIQUE INDEX "maps_name_key" ON "maps"("name");

-- CreateIndex
CREATE UNIQUE INDEX "maps_digest_key" ON "maps"("digest");
