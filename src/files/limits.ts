export const MEGABYTE = 2 ** 20;

/** The longest row of a text file, quoted line breaks included. */
export const MAX_LINE_LENGTH = 4 * MEGABYTE;

/** A gzip may unpack to this many times its size. Real tables reach about 50. */
export const MAX_GZIP_RATIO = 500;
/** Below this size the ratio does not matter. */
export const FREE_GZIP_BYTES = 64 * MEGABYTE;

/** A workbook is held in memory whole. */
export const MAX_WORKBOOK_BYTES = 256 * MEGABYTE;

/** How far down the header is looked for. */
export const MAX_HEADER_ROW = 100;

/** JSON Lines whose keys are data would otherwise make a column of every row. */
export const MAX_JSON_KEYS = 20_000;
