import { headToHead } from "../../learn/validation/head-to-head.js";
import { supportedPassThrough } from "../../risk/pass-through.js";
import { lossRatiosOf } from "../trial/loss-ratios.js";

export const TASKS = { headToHead, supportedPassThrough, lossRatiosOf };

export default function run({ name, args }: { name: keyof typeof TASKS; args: unknown[] }): unknown {
  return (TASKS[name] as (...args: unknown[]) => unknown)(...args);
}
