import type { Command } from "commander";

export function addOperationsCommands(program: Command): void {
  void program;
}
