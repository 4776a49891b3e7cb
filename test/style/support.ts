import { afterAll, beforeAll } from "vitest";
import { parseDay } from "../../src/common/calendar.js";
import { findVehicles } from "../../src/fleet/find-vehicles.js";
import { importFiles } from "../../src/ingest/import-files.js";
import { obd } from "../../src/ingest/kinds/obd.js";
import { vehicles } from "../../src/ingest/kinds/vehicles.js";
import { recordList } from "../../src/ingest/record-list.js";
import { simulateObdLog } from "../../src/simulate/obd.js";
import { drivingStyles } from "../../src/style/driving-style.js";
import { loadLogs } from "../../src/style/sample-table.js";
import { samplesOf } from "../../src/style/samples.js";
import { Installation } from "../support/installation.js";

export const MORNING = Date.parse("2024-03-01T08:00Z");

export const commute = (vehicleId, design = {}) =>
  simulateObdLog({ vehicleId, startedAt: MORNING, seed: 1, ...design });

/** An installation whose OBD pipeline is called in this process. Tests keep apart by using different vehicles. */
class Garage {
  site;
  store;

  importFiles(id, paths, options = {}) {
    return importFiles(this.store, obd, paths, { timeZone: "UTC", constants: { vehicle_id: id }, ...options });
  }

  import(id, lines, { name = "log.csv", ...options } = {}) {
    return this.importFiles(id, [this.site.write(name, lines.join("\n"))], options);
  }

  record(samples) {
    return recordList(this.store, obd, samples, { timeZone: "UTC" });
  }

  enrol(vehicleId, details = {}) {
    return recordList(this.store, vehicles, [{ vehicleId, timeZone: "UTC", ...details }]);
  }

  async vehicle(id) {
    return (await findVehicles(this.store, [id])).get(id);
  }

  async style(id, asOf = "2026-01-01") {
    return (await drivingStyles(this.store, [{ vehicle: await this.vehicle(id), asOf: parseDay(asOf) }]))[0];
  }

  async log(id) {
    return (await loadLogs(this.store, [{ key: (await this.vehicle(id)).key, from: 0, to: Date.now() }]))[0];
  }

  async samples(id) {
    return samplesOf(await this.log(id));
  }

  async times(id) {
    return (await this.samples(id)).map(({ at }) => new Date(at).toISOString());
  }

  async drives(id) {
    const where = { vehicleKey: (await this.vehicle(id)).key };
    return this.store.prisma.obdDrive.findMany({ where, omit: { vehicleKey: true }, orderBy: { startedAt: "asc" } });
  }
}

export function useGarage() {
  const garage = new Garage();
  beforeAll(async () => {
    garage.site = await Installation.empty();
    garage.store = await garage.site.store();
  });
  afterAll(() => garage.site.close());
  return garage;
}
