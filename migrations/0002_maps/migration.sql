-- AlterTable
ALTER TABLE "trips" ADD COLUMN     "dense_km" DOUBLE PRECISION;
