// The parts of onnx.proto that our files use.
import { integer, message, packed, repeated, text, type ValueOf } from "./codecs.js";

export const DataType = { FLOAT: 1, DOUBLE: 11 };
export const AttributeType = { INT: 2, FLOATS: 6, INTS: 7, STRINGS: 8 };

const attribute = message({
  name: [1, text],
  i: [3, integer],
  floats: [7, packed("Float")],
  ints: [8, packed("Varint")],
  strings: [9, repeated(text)],
  type: [20, integer],
});
const node = message({
  input: [1, repeated(text)],
  output: [2, repeated(text)],
  name: [3, text],
  opType: [4, text],
  attribute: [5, repeated(attribute)],
  domain: [7, text],
});
const tensor = message({
  dims: [1, packed("Varint")],
  dataType: [2, integer],
  floatData: [4, packed("Float")],
  name: [8, text],
  doubleData: [10, packed("Double")],
});
const shape = message({ dim: [1, repeated(message({ dimValue: [1, integer], dimParam: [2, text] }))] });
const type = message({ tensorType: [1, message({ elemType: [1, integer], shape: [2, shape] })] });
const valueInfo = message({ name: [1, text], type: [2, type] });
const graph = message({
  node: [1, repeated(node)],
  name: [2, text],
  initializer: [5, repeated(tensor)],
  input: [11, repeated(valueInfo)],
  output: [12, repeated(valueInfo)],
});
const entry = message({ key: [1, text], value: [2, text] });

export const modelProto = message({
  irVersion: [1, integer],
  producerName: [2, text],
  graph: [7, graph],
  opsetImport: [8, repeated(message({ domain: [1, text], version: [2, integer] }))],
  metadataProps: [14, repeated(entry)],
});

export type AttributeProto = ValueOf<typeof attribute>;
export type NodeProto = ValueOf<typeof node>;
export type TensorProto = ValueOf<typeof tensor>;
export type ValueInfoProto = ValueOf<typeof valueInfo>;
export type GraphProto = ValueOf<typeof graph>;
export type EntryProto = ValueOf<typeof entry>;
export type ModelProto = ValueOf<typeof modelProto>;
