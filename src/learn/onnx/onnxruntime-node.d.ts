// Version 1.17.0 was published without its declarations. It exports just what its own dependency declares.
declare module "onnxruntime-node" {
  export * from "onnxruntime-common";
}
