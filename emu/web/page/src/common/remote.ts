// A worker, as an object whose methods return promises.

import type { Boot, Call, Report } from "../protocol";
import { Refusal } from "./messages";
import { site } from "./site";

type Method = (...args: never[]) => unknown;

export class Remote<Calls extends Record<keyof Calls, Method>> {
  onProgress: (share: number) => void = () => {};
  private readonly worker: Worker;
  private readonly waiting = new Map<number, { resolve(result: unknown): void; reject(why: Error): void }>();
  private calls = 0;
  private failure: Refusal | null = null;

  constructor(service: Boot["service"]) {
    if (location.protocol === "file:") {
      throw new Refusal("This page needs a web server. In its folder, try: python3 -m http.server");
    }
    this.worker = new Worker(`${site.runtime}worker.js`, { type: "module" });
    this.worker.onmessage = (event) => this.receive(event.data);
    this.worker.onerror = () => this.fail("The machine could not be loaded.");
    this.worker.postMessage({ service, sizes: site.sizes } satisfies Boot);
  }

  get failed(): boolean {
    return this.failure !== null;
  }

  call<Name extends keyof Calls & string>(
    method: Name,
    ...args: Parameters<Calls[Name]>
  ): Promise<ReturnType<Calls[Name]>> {
    if (this.failure) return Promise.reject(this.failure);
    const id = this.calls++;
    this.worker.postMessage({ id, method, args } satisfies Call);
    return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject }));
  }

  /** End the worker, whatever it is doing. Its calls are refused with this message. */
  fail(message: string): void {
    this.worker.terminate();
    this.failure ??= new Refusal(message);
    for (const call of this.waiting.values()) call.reject(this.failure);
    this.waiting.clear();
  }

  private receive(report: Report): void {
    if ("progress" in report) this.onProgress(report.progress);
    else if ("failure" in report) this.fail(report.failure);
    else {
      const call = this.waiting.get(report.id);
      this.waiting.delete(report.id);
      if ("refusal" in report) call?.reject(new Refusal(report.refusal));
      else call?.resolve(report.result);
    }
  }
}
