// The worker. Its first message says what to start, and each later one is a call, answered in order.

import type { Boot, Call, Report } from "../protocol";
import { startPython } from "./python";

const report = (message: Report) => postMessage(message);
const fail = (what: string) => (error: unknown) => report({ failure: `${what} (${lastLine(error)}).` });
const lastLine = (error: unknown) => String(error).trim().split("\n").at(-1);

self.onmessage = (first: MessageEvent<Boot>) => {
  const started = startPython(first.data, (progress) => report({ progress }));
  started.catch(fail("The machine could not be loaded"));
  self.onmessage = ({ data: call }: MessageEvent<Call>) => {
    started
      .then((service) => report({ id: call.id, ...service(call.method, call.args) }))
      .catch(fail("The machine has stopped"));
  };
};
