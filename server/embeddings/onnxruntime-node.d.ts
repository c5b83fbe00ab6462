// This version ships no declarations of its own. It exports those of its dependency.
declare module "onnxruntime-node" {
  export * from "onnxruntime-common";
}
