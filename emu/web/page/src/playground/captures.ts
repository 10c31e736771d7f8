// The buttons for a screenshot and a GIF.

import { byId, setPressed } from "../common/dom";
import { download } from "../common/files";
import { Refusal, reporting } from "../common/messages";
import type { Machine } from "../machine/machine";
import type { Picture } from "../protocol";
import { Film, LONGEST_FILM } from "./film";

const NO_PICTURE = "The machine has no picture yet.";

export class Captures {
  private film: Film | null = null;
  private size = "";
  private readonly button = byId("record");

  constructor(
    private readonly machine: Machine,
    private readonly name: () => string,
  ) {
    byId("screenshot").onclick = reporting(() => this.screenshot());
    this.button.onclick = reporting(() => (this.film ? this.end() : this.begin()));
  }

  see(picture: Picture | null, seconds: number): void {
    if (picture && sizeOf(picture) !== this.size) this.end(); // another machine has been switched on
    if (!this.film) return;
    this.film.add(picture, seconds);
    this.button.textContent = `Save GIF (${Math.floor(this.film.seconds)} s)`;
    if (this.film.seconds >= LONGEST_FILM) this.end();
  }

  private async screenshot(): Promise<void> {
    const png = this.machine.screen.picture && (await this.machine.screen.png());
    if (!png) throw new Refusal(NO_PICTURE);
    download(`${this.name()}.png`, png);
  }

  private begin(): void {
    const { picture } = this.machine.screen;
    if (!picture) throw new Refusal(NO_PICTURE);
    this.film = new Film(picture);
    this.size = sizeOf(picture);
    setPressed(this.button, true);
    this.machine.focus();
  }

  private end(): void {
    if (!this.film) return;
    download(`${this.name()}.gif`, this.film.finish());
    this.film = null;
    this.button.textContent = "Record GIF";
    setPressed(this.button, false);
  }
}

const sizeOf = ({ width, height }: Picture) => `${width}x${height}`;
