import { groupBy } from "../common/collections.js";
import { counted } from "../common/text.js";
import { EVENT_TYPES, HARSH_TYPES, type EventType } from "../telemetry/events/event.js";
import { BEHAVIOUR_LABELS, QUANTILES, segmentKey, type Behaviour, type Segment } from "./card.js";
import { observationsOf, pooled, ratesOf, type Driver } from "./drivers.js";
import { fitCurve } from "./fit/curve.js";
import { isCommon, reportingOf, type Reporting } from "./reporting.js";
import type { SafetySettings } from "./settings.js";

/** Largest first. */
export function fitSegments(drivers: readonly Driver[], settings: SafetySettings): Segment[] {
  return [...groupBy(drivers, ({ vehicle: { deviceType } }) => segmentKey({ deviceType })).values()]
    .flatMap((ofDevice) => {
      const reporting = reportingOf(ofDevice.map(({ tally }) => tally));
      const segments = groupBy(ofDevice, ({ vehicle }) => segmentKey(vehicle));
      return [...segments.values()].map((members) => fitSegment(members, reporting, settings));
    })
    .sort((a, b) => b.drivers - a.drivers);
}

/** The greatest Kolmogorov-Smirnov distance that passes: the setting, or what chance gives so few drivers 1 time in 20. */
export function distanceLimit(drivers: number, { maxDistance }: SafetySettings): number {
  return Math.max(maxDistance, 1.36 / Math.sqrt(drivers));
}

/** Speeding alone makes no score, unless nothing else has any weight. */
export function essentialTypes({ weights }: SafetySettings): readonly EventType[] {
  const harsh = HARSH_TYPES.filter((type) => weights[type] > 0);
  return harsh.length > 0 ? harsh : ["speeding"];
}

function fitSegment(members: Driver[], reporting: Reporting, settings: SafetySettings): Segment {
  const { minDrivers, weights } = settings;
  const behaviours: Behaviour[] = [];
  const faults: string[] = [];
  for (const type of EVENT_TYPES.filter((type) => weights[type] > 0)) {
    const observations = observationsOf(members, type, reporting, settings);
    const drivers = observations.length;
    if (drivers < minDrivers || !isCommon(observations, ({ events }) => events > 0)) continue;
    const rates = ratesOf(observations);
    const fit = fitCurve(rates);
    const itsRates = `its rates of ${BEHAVIOUR_LABELS[type].toLowerCase()}`;
    if (!fit) {
      faults.push(`${itsRates} take too few values to fit a curve to`);
      continue;
    }
    if (fit.distance > distanceLimit(drivers, settings)) {
      faults.push(`${itsRates} fit neither an exponential nor a gamma curve (distance ${fit.distance.toFixed(2)})`);
    }
    const { events, km } = pooled(observations);
    const quantiles = QUANTILES.map((share) => rates[Math.floor(share * drivers)]);
    behaviours.push({ type, drivers, pooledRate: events / km, quantiles, ...fit });
  }

  const needed = counted(minDrivers, "driver");
  if (members.length < minDrivers) {
    faults.push(`it has ${counted(members.length, "driver")} with enough driving, and a comparison needs ${needed}`);
  }
  if (!behaviours.some(({ type }) => essentialTypes(settings).includes(type))) {
    faults.push(`a comparison needs ${needed} whose events can be seen, and a tenth of them with any`);
  }
  const { vehicleType, country, deviceType } = members[0].vehicle;
  return {
    vehicleType,
    country,
    deviceType,
    drivers: members.length,
    ...reporting,
    behaviours,
    refusal: faults[0] ?? null,
  };
}
