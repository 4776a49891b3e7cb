import type { Command } from "commander";

export function addStyleCommands(program: Command): void {
  void program;
}
