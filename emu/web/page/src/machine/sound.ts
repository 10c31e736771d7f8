// Plays the machine's samples, each piece starting on the very sample at which the last one ends.
// An AudioWorklet would need a secure page, which a phone on a home network is not given.

import type { Bytes } from "../protocol";

const CUSHION = 0.08; // seconds of sound in hand, against a late frame
const MOST_IN_HAND = 0.25;
const FULL_SCALE = 32768;

export class Sound {
  muted = false;
  private context: AudioContext | null = null;
  private rate = 0;
  private next = 0; // in samples, on the context's clock

  constructor() {
    // A browser allows sound only once the user has done something.
    for (const type of ["keydown", "pointerdown", "pointerup"])
      addEventListener(type, () => this.wake(), true);
  }

  setRate(rate: number): void {
    this.rate = rate;
    if (navigator.userActivation?.hasBeenActive) this.wake();
  }

  play(bytes: Bytes): void {
    const { context, rate } = this;
    if (this.muted || context?.state !== "running" || !bytes.length) return;
    const samples = new Int16Array(bytes.buffer, bytes.byteOffset, bytes.length / 2);
    const inHand = this.next / rate - context.currentTime;
    if (inHand > MOST_IN_HAND) return;
    if (inHand < 0) this.next = Math.round((context.currentTime + CUSHION) * rate);
    const buffer = context.createBuffer(1, samples.length, rate);
    buffer.getChannelData(0).set(Float32Array.from(samples, (sample) => sample / FULL_SCALE));
    const piece = new AudioBufferSourceNode(context, { buffer });
    piece.connect(context.destination);
    piece.start(this.next / rate);
    this.next += samples.length;
  }

  private wake(): void {
    if (!this.rate) return;
    // At the machine's own rate no piece is resampled by itself, which would click at each join.
    this.context ??= new AudioContext({ sampleRate: this.rate });
    if (this.context.state !== "running") void this.context.resume();
  }
}
