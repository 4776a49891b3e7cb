import { InvalidArgumentError, type Command } from "commander";
import { readClock } from "../../files/values/times.js";
import { commandNamed, day, numberBetween } from "../options.js";
import { addImportOf } from "./import.js";

export function addStyleCommands(program: Command): void {
  addImportOf(commandNamed(program, "import"), "obd")
    .description("import OBD logs, as Torque, OBD Auto Doctor, Car Scanner or DashCommand writes them")
    .option("--time-zone <zone>", "enrol unknown vehicles in this zone")
    .option("--date <date>", "the day of a log that has no dates (default: the date in the file's name)", day)
    .option("--start <time>", "when a log that has no clock began (default: the time in the name, or midnight)", clock)
    .option("--rate <hz>", "the rows a second of a log that holds no time", numberBetween(0.01, 1000))
    .option("--correct", "let a log that has no dates change the speeds stored for its times");
}

function clock(text: string): number {
  const time = readClock(text);
  if (time?.isWallClock) return time.ms;
  throw new InvalidArgumentError("It must be a local time of day, such as 08:30.");
}
