import type { Command } from "commander";

export function addRatingsCommands(program: Command): void {
  void program;
}
