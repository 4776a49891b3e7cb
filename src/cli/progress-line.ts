const ON_A_TERMINAL_MS = 100;
const IN_A_LOG_MS = 3_000;
const QUIET_START_MS = 1_000;

/** On standard error: one line that is rewritten on a terminal, and a line now and then elsewhere. Quick work shows none. */
export class ProgressLine {
  private nextAt = performance.now() + QUIET_START_MS;
  private isOnScreen = false;

  show(stage: string, done: number, total: number): void {
    const now = performance.now();
    if (now < this.nextAt) return;
    const { isTTY } = process.stderr;
    this.nextAt = now + (isTTY ? ON_A_TERMINAL_MS : IN_A_LOG_MS);
    this.clear();
    process.stderr.write(`${stage}: ${Math.floor((100 * done) / (total || 1))}%${isTTY ? "" : "\n"}`);
    this.isOnScreen = isTTY;
  }

  clear(): void {
    if (!this.isOnScreen) return;
    process.stderr.cursorTo(0);
    process.stderr.clearLine(0);
    this.isOnScreen = false;
  }
}
