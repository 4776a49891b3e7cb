import type { Command } from "commander";

export function addRightsCommands(program: Command): void {
  void program;
}
