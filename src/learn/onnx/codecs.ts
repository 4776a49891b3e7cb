// Protocol Buffers messages from a table of their fields. Generated code makes an object for each number, which for a
// large model takes gigabytes.
import { PbfReader, PbfWriter } from "pbf";

interface Codec<Value> {
  /** `earlier` is what the same field has given so far. */
  read(pbf: PbfReader, earlier: Value | undefined): Value;
  write(pbf: PbfWriter, tag: number, value: Value): void;
}

export type ValueOf<Of> = Of extends Codec<infer Value> ? Value : never;
type Fields = Record<string, [tag: number, codec: Codec<unknown>]>;
type Message<Of extends Fields> = { [Name in keyof Of]?: ValueOf<Of[Name][1]> };

export const integer: Codec<number> = {
  read: (pbf) => pbf.readVarint(),
  write: (pbf, tag, one) => pbf.writeVarintField(tag, one),
};
export const text: Codec<string> = {
  read: (pbf) => pbf.readString(),
  write: (pbf, tag, one) => pbf.writeStringField(tag, one),
};

export function packed(type: "Varint" | "Float" | "Double"): Codec<number[]> {
  return {
    read: (pbf, earlier) => pbf[`readPacked${type}`](earlier),
    write: (pbf, tag, values) => pbf[`writePacked${type}`](tag, values),
  };
}

export function repeated<Item>(item: Codec<Item>): Codec<Item[]> {
  return {
    read(pbf, items = []) {
      items.push(item.read(pbf, undefined));
      return items;
    },
    write: (pbf, tag, items) => items.forEach((one) => item.write(pbf, tag, one)),
  };
}

interface MessageCodec<Value> extends Codec<Value> {
  decode(bytes: Uint8Array): Value;
  encode(value: Value): Uint8Array;
}

/** Fields are written in the order given, and unknown ones are passed over. */
export function message<Of extends Fields>(fields: Of): MessageCodec<Message<Of>> {
  type Values = Record<string, unknown>;
  const byTag = new Map(Object.entries(fields).map(([name, [tag, codec]]) => [tag, { name, codec }]));
  function readField(tag: number, values: Values, pbf: PbfReader): void {
    const field = byTag.get(tag);
    if (field) values[field.name] = field.codec.read(pbf, values[field.name]);
  }
  function writeFields(values: Values, pbf: PbfWriter): void {
    for (const [tag, { name, codec }] of byTag) if (values[name] !== undefined) codec.write(pbf, tag, values[name]);
  }
  return {
    read: (pbf) => pbf.readMessage(readField, {}),
    write: (pbf, tag, values) => pbf.writeMessage(tag, writeFields, values),
    decode(bytes) {
      const pbf = new PbfReader(bytes);
      const values = pbf.readFields(readField, {});
      if (pbf.pos > bytes.length) throw new RangeError("A field runs past the end.");
      return values;
    },
    encode(values) {
      const pbf = new PbfWriter();
      writeFields(values, pbf);
      return pbf.finish();
    },
  };
}
