/** A column of cells as UTF-8. Row `i` lies from `starts[i]` up to `ends[i]`. */
export interface Spans {
  bytes: Buffer;
  starts: Int32Array;
  ends: Int32Array;
  /** Where the format stores numbers or times, their values. A cell with a finite one needs no text. */
  values?: Float64Array;
}

export function textAt({ bytes, starts, ends }: Spans, row: number): string {
  return bytes.toString("utf8", starts[row], ends[row]);
}

export function spansOf(texts: readonly string[]): Spans {
  const whole = texts.join("");
  const bytes = Buffer.from(whole);
  const isAscii = bytes.length === whole.length;
  const [starts, ends] = [new Int32Array(texts.length), new Int32Array(texts.length)];
  for (let row = 0, end = 0; row < texts.length; row++) {
    starts[row] = end;
    ends[row] = end += isAscii ? texts[row].length : Buffer.byteLength(texts[row]);
  }
  return { bytes, starts, ends };
}

const [SPACE, APOSTROPHE, EQUALS, DELETE] = Buffer.from(" '=\x7f");

/** Narrows each cell to what `tidy` leaves of it, which is a part. It is asked only where padding or a guard may be. */
export function tidySpans(spans: Spans, tidy: (text: string) => string): void {
  const { bytes, starts, ends } = spans;
  for (let row = 0; row < starts.length; row++) {
    if (starts[row] === ends[row]) continue;
    const first = bytes[starts[row]];
    const last = bytes[ends[row] - 1];
    if (first > SPACE && last > SPACE && (first | last) <= DELETE && first !== APOSTROPHE && first !== EQUALS) continue;
    const part = Buffer.from(tidy(textAt(spans, row)));
    starts[row] = bytes.indexOf(part, starts[row]);
    ends[row] = starts[row] + part.length;
  }
}
