import { readBytes, type InputFile } from "./bytes.js";

const LOOKED_AT = 2048;

/** Told by a file's start where its ending does not say, since loggers write .txt, .log and .xml. */
export async function trackFormatOf(file: InputFile): Promise<"gpx" | "nmea" | undefined> {
  const ending = /\.(gpx|nmea)(\.gz)?$/i.exec(file.path)?.[1].toLowerCase();
  if (ending && file.size > 0) return ending as "gpx" | "nmea";
  for await (const bytes of readBytes(file, LOOKED_AT)) {
    const start = bytes.toString().trimStart();
    if (start.startsWith("<") && /<(\w+:)?gpx[\s>]/.test(start)) return "gpx";
    return /^\$G[A-Z]{4},.*\*[\dA-F]{2}\r?$/m.test(start) ? "nmea" : undefined;
  }
  return undefined;
}
