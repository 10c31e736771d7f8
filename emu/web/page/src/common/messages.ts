// Short messages at the foot of the page.

import { byId, make } from "./dom";

const MOST_SHOWN = 3;
const SHOWN_FOR = 5000;

/** An error whose message is a sentence for the user. */
export class Refusal extends Error {}

export function say(text: string): void {
  const message = show(text, "status");
  setTimeout(() => message.remove(), SHOWN_FOR + 30 * text.length);
}

/** A problem stays until it is dismissed. */
export function complain(error: unknown): void {
  const message = show(sentenceFor(error), "alert");
  message.append(make("button", { className: "quiet", onclick: () => message.remove() }, "Dismiss"));
}

export function sentenceFor(error: unknown): string {
  if (error instanceof Refusal) return error.message;
  console.error(error);
  return `Something went wrong: ${error instanceof Error ? error.message : error}`;
}

export function dismissProblems(): void {
  for (const message of byId("messages").querySelectorAll("[role=alert]")) message.remove();
}

/** An event handler whose failure is shown. */
export function reporting<Args extends unknown[]>(action: (...args: Args) => unknown) {
  return async (...args: Args): Promise<void> => {
    try {
      await action(...args);
    } catch (error) {
      complain(error);
    }
  };
}

function show(text: string, role: string): HTMLElement {
  const list = byId("messages");
  for (const old of [...list.children]) {
    if (old.firstChild?.textContent === text || list.children.length >= MOST_SHOWN) old.remove();
  }
  return list.appendChild(make("div", { className: "message", role }, make("span", {}, text)));
}
