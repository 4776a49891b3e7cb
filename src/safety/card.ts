import type { Vehicle } from "../fleet/vehicle.js";
import type { ModelCard } from "../models/registry.js";
import type { EventType } from "../telemetry/events/event.js";
import type { Fit } from "./fit/curve.js";
import type { Reporting } from "./reporting.js";
import type { SafetySettings } from "./settings.js";

/** The whole of a safety model. */
export interface SafetyCard extends ModelCard {
  kind: "safety";
  /** YYYY-MM-DD. */
  asOf: string;
  settings: SafetySettings;
  /** Largest first. */
  segments: Segment[];
}

export type SegmentTraits = Pick<Vehicle, "vehicleType" | "country" | "deviceType">;

/** Drivers who are compared with each other. */
export interface Segment extends SegmentTraits, Reporting {
  /** With enough driving. */
  drivers: number;
  /** Those that enough of its drivers were watched for, and showed. */
  behaviours: Behaviour[];
  /** A clause that says why it gives no score; null if it gives one. */
  refusal: string | null;
}

export interface Behaviour extends Fit {
  type: EventType;
  drivers: number;
  /** All events over all km. */
  pooledRate: number;
  /** The drivers' rates at the 5th, 10th and so on to the 95th percentile. */
  quantiles: number[];
}

export const QUANTILES = Array.from({ length: 19 }, (_, index) => (index + 1) / 20);

export function medianOf({ quantiles }: Behaviour): number {
  return quantiles[QUANTILES.indexOf(0.5)];
}

/** Letter case parts no segments. */
export function segmentKey({ vehicleType, country, deviceType }: Partial<SegmentTraits>): string {
  return JSON.stringify([vehicleType, country, deviceType]).toLowerCase();
}

export function segmentName({ vehicleType, country, deviceType }: SegmentTraits): string {
  return [vehicleType ?? "no vehicle type", country ?? "no country", deviceType ?? "no device type"].join(", ");
}

export const BEHAVIOUR_LABELS: Record<EventType, string> = {
  harsh_acceleration: "Harsh acceleration",
  harsh_braking: "Harsh braking",
  harsh_cornering: "Harsh cornering",
  speeding: "Speeding",
};
