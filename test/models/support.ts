import { fromOnnx } from "../../src/learn/onnx/read.js";
import { toOnnx } from "../../src/learn/onnx/write.js";
import { loadModelFile, requireModel, storeModel } from "../../src/models/registry.js";

/** The file of the model in use, sealed again after `change` has edited its card and its model. */
export async function alteredFile(site, change) {
  const store = await site.store();
  const { model, notes } = fromOnnx(await loadModelFile(store, (await requireModel(store)).version));
  change(notes, model);
  return toOnnx(model, notes);
}

/** Stores such a file, which is far quicker than training, and gives its version. */
export async function storeAltered(site, change) {
  const file = await alteredFile(site, change);
  return storeModel(await site.store(), fromOnnx(file).notes, file);
}

/** What a command that must fail says, which must be one line. */
export async function refusal(site, command) {
  const { status, stderr } = await site.run(command);
  if (status !== 1 || !/^[^\n]+\.\n$/.test(stderr)) throw new Error(`${command} exited with ${status}: ${stderr}`);
  return stderr.trim();
}
