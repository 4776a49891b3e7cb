import onnxProto, { type onnx as Onnx } from "onnx-proto";

// The package is CommonJS, and Node cannot find its named export.
export const { ModelProto, AttributeProto, TensorProto } = onnxProto.onnx;
export type { Onnx };
