// A thread that ends its process once the worker is gone. The main thread may be too busy to notice for minutes.
import { workerData } from "node:worker_threads";

const LOOK_MS = 200;

setInterval(() => {
  if (process.ppid !== workerData) process.kill(process.pid, "SIGKILL");
}, LOOK_MS);
