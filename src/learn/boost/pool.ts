import { availableParallelism } from "node:os";
import { Piscina } from "piscina";
import { packageFile } from "../../common/package-file.js";
import type { GlmTask } from "../glm.js";
import type { RegressorTask } from "../regression/regressor.js";
import type { Fit, FitTask } from "./task.js";
import { seatsFor } from "./team.js";

/** Each thread packs its own copy of a fold's bins, so more would cost more memory than they save time. */
const MOST_DEFAULT_THREADS = 4;
/** With less to sum than this, a member would spend its time waiting for the others. */
const LEAST_COLUMNS_EACH = 4;
const LEAST_CELLS_EACH = 100_000;

/** The threads of one training run. Its methods are for calling one at a time, since a team needs every thread free. */
export class TrainingPool {
  private readonly threads: Piscina;

  private constructor(private readonly size: number) {
    const filename = packageFile("dist/learn/boost/worker.js");
    this.threads = new Piscina({ filename, minThreads: size, maxThreads: size });
  }

  static async during<Result>(
    threads: number | undefined,
    work: (pool: TrainingPool) => Promise<Result>,
  ): Promise<Result> {
    const pool = new TrainingPool(threads ?? Math.min(availableParallelism(), MOST_DEFAULT_THREADS));
    try {
      return await work(pool);
    } finally {
      await pool.threads.destroy();
    }
  }

  /** Many fits, with a thread to each. */
  fitEach(tasks: FitTask[]): Promise<Fit[]> {
    return Promise.all(tasks.map((task) => this.threads.run({ ...task, seat: seatsFor(1, 1)[0] }) as Promise<Fit>));
  }

  /** One fit, with the threads as a team. */
  async fitTogether(task: FitTask): Promise<Fit> {
    const width = task.columns.length;
    const useful = Math.floor(Math.min(width / LEAST_COLUMNS_EACH, (width * task.train.length) / LEAST_CELLS_EACH));
    const seats = seatsFor(Math.max(1, Math.min(this.size, useful)), task.settings.depth);
    const fits = seats.map((seat) => this.threads.run({ ...task, seat, keepTrees: seat.member === 0 }) as Promise<Fit>);
    return (await Promise.all(fits))[0];
  }

  fitRegressor(task: RegressorTask): Promise<Fit> {
    return this.threads.run(task, { name: "fitRegressor" }) as Promise<Fit>;
  }

  /** The annual log-odds of each task's test rows. */
  fitGlms(tasks: GlmTask[]): Promise<Float64Array[]> {
    return Promise.all(tasks.map((task) => this.threads.run(task, { name: "fitGlm" }) as Promise<Float64Array>));
  }
}
