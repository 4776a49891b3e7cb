import { readFileSync } from "node:fs";
import { packageFile } from "../common/package-file.js";

const PAGE_BYTES = 65_536;
const MOST_PAGES = 65_536;

/** Memory for a kernel to work in. Threads may share it. */
export function kernelMemory(bytes: number): WebAssembly.Memory {
  return new WebAssembly.Memory({ initial: Math.ceil(bytes / PAGE_BYTES) || 1, maximum: MOST_PAGES, shared: true });
}

const modules = new Map<string, WebAssembly.Module>();

/** The exports of `kernels/NAME.ts`, as compiled to WebAssembly. Kernels keep no data of their own in the memory. */
export function loadKernel<Exports>(name: string, memory: WebAssembly.Memory): Exports {
  const module =
    modules.get(name) ?? new WebAssembly.Module(readFileSync(packageFile(`dist/learn/kernels/${name}.wasm`)));
  modules.set(name, module);
  return new WebAssembly.Instance(module, { env: { memory } }).exports as Exports;
}
