import { userInfo } from "node:os";
import { CommanderError, type Command } from "commander";
import type { Progress } from "../common/progress.js";
import { readSettings, type Settings } from "../common/settings.js";
import type { Store } from "../store/store.js";
import { describeFailure } from "./describe-failure.js";
import { ProgressLine } from "./progress-line.js";

/** What a command has to say: `json` with `--json`, and otherwise `text`. */
export interface Output {
  json: object;
  text: string;
}

/** What a running command is given. */
export class Run<Options> {
  private readonly line = new ProgressLine();
  private readonly started = performance.now();
  private opening?: Promise<Store>;
  private output?: Output;
  private onStop?: () => void;

  constructor(private readonly command: Command) {}

  readonly progress: Progress = (stage, done, total) => this.line.show(stage, done, total);

  get options(): Options {
    return this.command.opts() as Options;
  }

  get args(): string[] {
    return this.command.args;
  }

  get seconds(): number {
    return Math.round(performance.now() - this.started) / 1000;
  }

  /** For the record of who did what. */
  get user(): string {
    return process.env.USER || userInfo().username;
  }

  /** Opened on first use, and closed when the command ends. */
  store(settings: Settings = readSettings(), options?: { asItIs: boolean }): Promise<Store> {
    return (this.opening ??= import("../store/store.js").then(({ Store }) => Store.open(settings, options)));
  }

  refuseUsage(message: string): never {
    return this.command.error(`error: ${message}`);
  }

  /** What to print when the command ends, even if it then fails. */
  report(output: Output): void {
    this.output = output;
  }

  /** For a command that goes on: prints at once, and resolves when it is asked to stop. */
  announceAndWait(output: Output): Promise<void> {
    this.print(output);
    return new Promise((resolve) => (this.onStop = resolve));
  }

  async execute(work: (run: this) => Promise<Output | void>): Promise<void> {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) process.on(signal, () => void this.interrupt());
    try {
      const output = (await work(this)) ?? this.output;
      if (output) this.print(output);
    } catch (error) {
      if (error instanceof CommanderError) throw error;
      this.fail(error);
    } finally {
      await (await this.opening?.catch(() => undefined))?.close();
    }
  }

  private print({ json, text }: Output): void {
    this.line.clear();
    const printed = this.command.optsWithGlobals<{ json?: true }>().json ? JSON.stringify(json) : text;
    if (printed) process.stdout.write(`${printed}\n`);
  }

  private fail(error: unknown): void {
    if (this.isInterrupted) return;
    const message = describeFailure(error);
    this.print({ json: { ...this.output?.json, error: message }, text: this.output?.text ?? "" });
    process.stderr.write(`${message}\n`);
    if (process.env.TELERISK_DEBUG) console.error(error);
    process.exitCode = 1;
  }

  private isInterrupted = false;

  private async interrupt(): Promise<void> {
    const { onStop } = this;
    this.onStop = undefined;
    if (onStop) return onStop();
    this.isInterrupted = true;
    this.line.clear();
    await (await this.opening?.catch(() => undefined))?.abandon();
    process.exit(130);
  }
}

/** A commander action that prints what `work` gives, or one sentence on why it failed. */
export function action<Options>(work: (run: Run<Options>) => Promise<Output | void>): (this: Command) => Promise<void> {
  return function () {
    return new Run<Options>(this).execute(work);
  };
}
