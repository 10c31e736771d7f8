// The worker that reads and checks programs. It is not the machine's, so a slow check never holds up a game.

import { Remote } from "../common/remote";
import type { ToolCalls } from "../protocol";

let worker: Remote<ToolCalls> | null = null;

/** It starts when it is first needed. */
export const ask: Remote<ToolCalls>["call"] = async (method, ...args) => {
  if (!worker || worker.failed) worker = new Remote("tools");
  return worker.call(method, ...args);
};

/** Runs `job` when asked, but one at a time: whatever is asked for meanwhile becomes one more run. */
export function oneAtATime(job: () => Promise<void>): () => Promise<void> {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted) {
      wanted = false;
      await job();
    }
    running = false;
  };
}
