import type { Command } from "commander";
import { utcDayOf, type Day } from "../../common/calendar.js";
import { counted } from "../../common/text.js";
import type { FleetDesign } from "../../simulate/policy.js";
import type { Extras } from "../../simulate/write-fleet.js";
import { action, type Output, type Run } from "../action.js";
import { day, numberBetween, seedOption, wholeBetween } from "../options.js";

type Options = Omit<FleetDesign, "period"> & Extras & { days: number; crashes?: number; until?: Day; out: string };

export function addSimulateCommand(program: Command): void {
  program
    .command("simulate")
    .description("write the files of a simulated fleet whose true risk is known")
    .option("--vehicles <n>", "how many", wholeBetween(1, 999_999), 1_000)
    .option("--days <n>", "of driving", wholeBetween(1, 7_305), 730)
    .addOption(seedOption())
    .option("--until <date>", "the last day (default: yesterday)", day)
    .option("--signal <x>", "how strongly risk follows driving: 0 is pure chance", numberBetween(0, 3), 1)
    .option("--rhythm <x>", "how strongly risk follows the rhythm of driving", numberBetween(0, 3), 0)
    .option("--claim-rate <x>", "multiplies everyone's claims", numberBetween(0, 20), 1)
    .option("--crashes <n>", "also write so many crashes to crashes.csv", wholeBetween(1, 1_000_000))
    .option("--events", "also write the devices' harsh events to events.csv")
    .option("--points <n>", "write each vehicle's last n trips to points.csv, not trips.csv", wholeBetween(1, 100_000))
    .option("--point-vehicles <n>", "only the first n vehicles have points (default: all)", wholeBetween(1, 999_999))
    .requiredOption("--out <folder>", "for vehicles.csv, trips.csv, claims.csv and truth.csv")
    .action(action(simulate));
}

async function simulate({ options, progress }: Run<Options>): Promise<Output> {
  const { writeCrashes, writeFleet } = await import("../../simulate/write-fleet.js");
  const until = options.until === undefined ? utcDayOf(Date.now()) : options.until + 1;
  const json = await writeFleet({ ...options, period: { from: until - options.days, until } }, options.out, progress);
  if (options.crashes) await writeCrashes(options.crashes, options.seed, options.out);
  const counts = (["vehicle", "trip", "claim", "event", "point"] as const).flatMap((noun) => {
    const count = json[`${noun}s`];
    return count === undefined ? [] : counted(count, noun);
  });
  const contents = new Intl.ListFormat("en-GB").format(counts);
  return { json, text: `Wrote ${contents}, all simulated, to ${options.out}.` };
}
