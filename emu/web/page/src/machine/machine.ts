// The machine as both pages show it: a worker, with a screen, sound and controls around it.

import { byId, setPressed } from "../common/dom";
import { complain, say, sentenceFor } from "../common/messages";
import { Remote } from "../common/remote";
import type { KeyCap, Launch, Output, PlayerCalls } from "../protocol";
import { connectControls } from "./controls";
import { listenToKeys } from "./keyboard";
import { showKeyCaps } from "./keycaps";
import { Pace } from "./pace";
import { Screen } from "./screen";
import { Sound } from "./sound";
import { gamepadReader, listenToTouches } from "./sticks";

/** Input for the machine, which has no answer to wait for. */
export type Send = <Name extends keyof PlayerCalls>(
  method: Name,
  ...args: Parameters<PlayerCalls[Name]>
) => void;

type State = "loading" | "running" | "failed";

/** Downloading is most of the wait, and starting Python is the rest. */
const DOWNLOAD_SHARE = 0.85;
/** A worker that has not answered for so many milliseconds is replaced at the next start. */
const STUCK_AFTER = 5000;
const STUCK = "The machine was not answering, so it has been switched on again.";
const STATUS_SHOWN_FOR = 3000;

export class Machine {
  readonly screen = new Screen(byId("screen"));
  readonly sound = new Sound();
  paused = false;
  onRestart: () => unknown = () => {};
  /** Called with what came of so many seconds, at real speed. */
  onOutput: (output: Output, seconds: number) => void = () => {};

  private worker: Remote<PlayerCalls> | null = null;
  private state: State = "loading";
  private frameRate = 0;
  private rewinding = false;
  private starting = 0;
  private statusTimer = 0;
  private askedAt: number | null = null;
  private readonly pace = new Pace((frames) => this.run(frames));
  private readonly readGamepads: () => void;

  readonly send: Send = (method, ...args) => {
    if (this.state === "running") this.worker?.call(method, ...args).catch(complain);
  };

  constructor() {
    listenToKeys(byId("keys"), this.send, connectControls(this));
    listenToTouches(this.send);
    this.readGamepads = gamepadReader(this.send);
  }

  /** The worker is already loading while `launch` fetches the program. */
  async start(launch: () => Launch | Promise<Launch>, knownKeys?: KeyCap[]): Promise<void> {
    // No frame is asked for meanwhile, so the caller knows which machine each output is from.
    this.starting++;
    if (knownKeys) showKeyCaps([], knownKeys, this.send); // or the picture would move when they came
    this.setPace();
    try {
      const worker = this.liveWorker();
      const started = await worker.call("start", await launch());
      const byTouch = matchMedia("(pointer: coarse)").matches;
      const gameKeys = knownKeys ?? (byTouch ? await worker.call("game_keys").catch(() => []) : []);
      this.frameRate = started.frameRate;
      this.sound.setRate(started.sampleRate);
      showKeyCaps(started.keyboard, gameKeys, this.send);
      this.enter("running");
      this.send("use_keys", gameKeys);
      this.send("set_speed", byId<HTMLSelectElement>("speed").value);
      this.pause(false);
    } catch (error) {
      if (!this.worker || this.worker.failed) this.fail(error);
      else throw error; // only this program was refused, and any that was running goes on
    } finally {
      this.starting--;
      this.setPace();
    }
  }

  focus(): void {
    byId("keys").focus({ preventScroll: true });
  }

  /** On a phone it may be below the editor. */
  bringForward(): void {
    this.focus();
    byId("machine").scrollIntoView({ block: "nearest" });
  }

  pause(paused: boolean): void {
    this.paused = paused;
    setPressed(byId("pause"), paused);
    this.setPace();
  }

  rewind(on: boolean): void {
    this.rewinding = on;
    this.send("rewind", on);
    this.setPace();
  }

  private liveWorker(): Remote<PlayerCalls> {
    if (this.askedAt !== null && performance.now() - this.askedAt > STUCK_AFTER) this.worker?.fail(STUCK);
    if (!this.worker || this.worker.failed) {
      this.enter("loading", "Loading the machine");
      this.worker = new Remote("player");
      this.worker.onProgress = (share) => {
        byId<HTMLProgressElement>("progress").value = share * DOWNLOAD_SHARE;
        if (share >= 1) byId("state").textContent = "Switching on";
      };
    }
    return this.worker;
  }

  private setPace(): void {
    const moves = this.state === "running" && !this.starting && (this.rewinding || !this.paused);
    this.pace.frameRate = moves ? this.frameRate : 0;
    this.showStatus("");
  }

  private showStatus(text: string): void {
    byId("badge").textContent = text || (this.paused ? "Paused" : "");
    clearTimeout(this.statusTimer);
    if (text) this.statusTimer = setTimeout(() => this.showStatus(""), STATUS_SHOWN_FOR);
  }

  private async run(frames: number): Promise<void> {
    const worker = this.worker;
    if (!worker) return;
    this.readGamepads();
    this.askedAt = performance.now();
    try {
      this.present(await worker.call("run", frames), frames / this.frameRate);
    } catch (error) {
      if (worker === this.worker) this.fail(error);
    }
    this.askedAt = null;
  }

  private present(output: Output, seconds: number): void {
    if (output.picture) this.screen.show(output.picture);
    this.sound.play(output.samples);
    if (output.status) this.showStatus(output.status);
    output.notices.forEach(say);
    this.onOutput(output, seconds);
  }

  fail(error: unknown): void {
    this.enter("failed", sentenceFor(error));
  }

  private enter(state: State, words = ""): void {
    this.state = byId("machine").dataset.state = state;
    byId("state").textContent = words;
    this.setPace();
  }
}
