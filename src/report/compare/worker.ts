import { headToHead } from "../../learn/validation/head-to-head.js";
import { solveBalance } from "../../pricing/solve-balance.js";

export const TASKS = { headToHead, solveBalance };

export default function run({ name, args }: { name: keyof typeof TASKS; args: unknown[] }): unknown {
  return (TASKS[name] as (...args: unknown[]) => unknown)(...args);
}
