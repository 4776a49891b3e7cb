import type { Command } from "commander";

export function addMapsCommands(program: Command): void {
  void program;
}
