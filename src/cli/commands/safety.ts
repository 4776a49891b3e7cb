import type { Command } from "commander";

export function addSafetyCommands(program: Command): void {
  void program;
}
