// Asks for the machine's frames in step with the display's, so that motion is steady. In a hidden tab the
// browser stops calling, and the machine waits.

const MOST_OWED = 4; // frames; a slower device falls behind instead of trying for ever to catch up

export class Pace {
  /** Zero while nothing should run. */
  frameRate = 0;
  private owed = 0;
  private last = 0;
  private busy = false;

  constructor(private readonly run: (frames: number) => Promise<void>) {
    requestAnimationFrame((now) => this.tick(now));
  }

  private tick(now: number): void {
    requestAnimationFrame((next) => this.tick(next));
    this.owed = Math.min(this.owed + ((now - this.last) * this.frameRate) / 1000, MOST_OWED);
    this.last = now;
    void this.catchUp();
  }

  private async catchUp(): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    for (let frames = Math.round(this.owed); frames > 0 && this.frameRate; frames = Math.round(this.owed)) {
      this.owed -= frames;
      await this.run(frames);
    }
    this.busy = false;
  }
}
