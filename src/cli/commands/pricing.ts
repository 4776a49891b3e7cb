import type { Command } from "commander";

export function addPricingCommands(program: Command): void {
  void program;
}
