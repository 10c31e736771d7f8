// Records the screen as an animated GIF. The machine's colour codes are the GIF's own, so none changes.

import { GIFEncoder } from "gifenc";
import { coloursOf } from "../machine/screen";
import type { Bytes, Picture } from "../protocol";

// A GIF counts in hundredths of a second.
const TICKS_IN_A_SECOND = 100;
const SHORTEST_FRAME = 4;
const LAST_FRAME = 50;
export const LONGEST_FILM = 60; // seconds

export class Film {
  seconds = 0;
  private readonly encoder = GIFEncoder();
  private newest: Picture;
  private shownAt = 0;

  constructor(private shown: Picture) {
    this.newest = shown;
  }

  add(picture: Picture | null, seconds: number): void {
    this.seconds += seconds;
    this.newest = picture ?? this.newest;
    if (this.newest !== this.shown && this.now - this.shownAt >= SHORTEST_FRAME) this.write(0);
  }

  finish(): Bytes {
    if (this.newest !== this.shown) this.write(0);
    this.write(LAST_FRAME);
    this.encoder.finish();
    return this.encoder.bytes();
  }

  private get now(): number {
    return Math.round(this.seconds * TICKS_IN_A_SECOND);
  }

  /** A frame is written when it is replaced, since only then is its length known. */
  private write(extra: number): void {
    const { codes, width, height, pixelWidth } = this.shown;
    const across = Math.round(pixelWidth);
    const wide = new Uint8Array(codes.length * across).map((_, at) => codes[Math.floor(at / across)] ?? 0);
    const delay = ((this.now - this.shownAt + extra) * 1000) / TICKS_IN_A_SECOND;
    this.encoder.writeFrame(wide, width * across, height, { palette: coloursOf(this.shown), delay });
    this.shown = this.newest;
    this.shownAt = this.now;
  }
}
