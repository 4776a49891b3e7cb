import { InvalidArgumentError, Option, type Command } from "commander";
import { parseDay, type Day, type DayRange } from "../common/calendar.js";

export function day(text: string): Day {
  const parsed = parseDay(text);
  if (parsed === null) throw new InvalidArgumentError("It must be a real day, written as YYYY-MM-DD.");
  return parsed;
}

export function period(text: string): DayRange {
  const [from, to, ...rest] = text.split("..").map(parseDay);
  if (from == null || to == null || to < from || rest.length > 0) {
    throw new InvalidArgumentError("It must be the first day and the last, as in 2024-01-01..2025-12-31.");
  }
  return { from, until: to + 1 };
}

export function numberBetween(
  lowest: number,
  highest: number,
  kind: "number" | "whole number" = "number",
): (text: string) => number {
  return (text) => {
    const value = text.trim() === "" ? NaN : Number(text);
    if (value >= lowest && value <= highest && (kind === "number" || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(`It must be a ${kind} from ${lowest} to ${highest}.`);
  };
}

export const wholeBetween = (lowest: number, highest: number): ((text: string) => number) =>
  numberBetween(lowest, highest, "whole number");

/** Commas, or the option given again. */
export function list(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(",").map((item) => item.trim())];
}

export const asOfOption = (byDefault = "today in each vehicle's zone"): Option =>
  new Option("--as-of <date>", `know only what happened before this day (default: ${byDefault})`).argParser(day);

export const outOption = (): Option =>
  new Option("--out <file>", "a .csv or .parquet file to write").makeOptionMandatory();

export const seedOption = (): Option =>
  new Option("--seed <n>", "the same seed gives the same result").argParser(wholeBetween(0, 2 ** 31 - 1)).default(1);

export const threadsOption = (): Option =>
  new Option("--threads <n>", "for fitting; it does not change the model (default: the cores)").argParser(
    wholeBetween(1, 256),
  );

/** How to read a table. */
export function withReadOptions(command: Command): Command {
  return command
    .option(
      "--column <ours=theirs>",
      "map a header, or join two with ours=DATE+TIME; may be repeated",
      (text: string, earlier: string[] = []) => [...earlier, text],
    )
    .option("--header <a,b,c>", "name the columns of a file that has none", list)
    .option("--encoding <name>", "of a text file (default: utf-8)")
    .addOption(new Option("--decimal <mark>", "where 1,234 or 1.234 reads both ways").choices(["point", "comma"]))
    .option("--sheet <name>", "of a workbook");
}

/** A command that has been added already, such as `import`, so that more can go under it. */
export function commandNamed(program: Command, name: string): Command {
  return program.commands.find((command) => command.name() === name)!;
}
