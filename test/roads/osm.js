import { deflateSync } from "node:zlib";
import { PbfWriter } from "pbf";

function message(write) {
  const writer = new PbfWriter();
  write(writer);
  return writer.finish();
}

const differences = (values) => values.map((value, index) => value - (values[index - 1] ?? 0));

/** One block of a PBF file, with its header. */
export function framed(type, bytes) {
  const blob = message((blob) => blob.writeBytesField(3, deflateSync(bytes, { level: 1 })));
  const header = message((header) => (header.writeStringField(1, type), header.writeVarintField(3, blob.length)));
  return Buffer.concat([Buffer.from([0, 0, 0, header.length]), header, blob]);
}

export const headerBlock = (features = ["OsmSchema-V0.6", "DenseNodes"]) =>
  framed(
    "OSMHeader",
    message((block) => features.forEach((feature) => block.writeStringField(4, feature))),
  );

/** Of `{ id, latitude, longitude }`. */
export function nodeBlock(nodes) {
  const dense = message((dense) => {
    dense.writePackedSVarint(1, differences(nodes.map(({ id }) => id)));
    dense.writePackedSVarint(8, differences(nodes.map(({ latitude }) => Math.round(latitude * 1e7))));
    dense.writePackedSVarint(9, differences(nodes.map(({ longitude }) => Math.round(longitude * 1e7))));
  });
  return message((block) =>
    block.writeBytesField(
      2,
      message((group) => group.writeBytesField(2, dense)),
    ),
  );
}

/** Of `{ tags, nodes }`, where the nodes are ids. */
export function wayBlock(ways) {
  const strings = [...new Set(["", ...ways.flatMap(({ tags }) => Object.entries(tags).flat())])];
  const indexes = (texts) => texts.map((text) => strings.indexOf(text));
  const way = ({ tags, nodes }) =>
    message((way) => {
      way.writePackedVarint(2, indexes(Object.keys(tags)));
      way.writePackedVarint(3, indexes(Object.values(tags)));
      way.writePackedSVarint(8, differences(nodes));
    });
  return message((block) => {
    block.writeBytesField(
      1,
      message((table) => strings.forEach((text) => table.writeStringField(1, text))),
    );
    block.writeBytesField(
      2,
      message((group) => ways.forEach((one) => group.writeBytesField(3, way(one)))),
    );
  });
}

/** The unpacked blocks of ways that are `{ tags, places }`. Ways meet where they share a place. */
export function blocksOf(ways) {
  const nodes = new Map();
  const idOf = (place) => {
    const key = `${place.latitude} ${place.longitude}`;
    if (!nodes.has(key)) nodes.set(key, { ...place, id: 2 ** 33 + nodes.size });
    return nodes.get(key).id;
  };
  const numbered = ways.map(({ tags, places }) => ({ tags, nodes: places.map(idOf) }));
  return [nodeBlock([...nodes.values()]), wayBlock(numbered)];
}

export const fileOf = (blocks) => Buffer.concat([headerBlock(), ...blocks.map((block) => framed("OSMData", block))]);

export const osmFile = (ways) => fileOf(blocksOf(ways));
