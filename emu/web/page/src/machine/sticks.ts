// The joystick on a touch screen, and gamepads.

import { byId, onHold } from "../common/dom";
import type { Switch } from "../protocol";
import type { Send } from "./machine";

const PLAYERS = 2;
const DEAD_ZONE = 0.3;
/** Each of the eight directions gets an equal slice of the circle. */
const LEAST_SHARE = Math.sin(Math.PI / 8);
/** In the standard layout of a gamepad. */
const PAD_BUTTONS: Record<Switch, number[]> = {
  fire: [0, 1, 2, 3],
  up: [12],
  down: [13],
  left: [14],
  right: [15],
};

function directions(x: number, y: number): Switch[] {
  const reach = Math.hypot(x, y);
  if (reach < DEAD_ZONE) return [];
  const towards = { left: -x, right: x, up: -y, down: y };
  return (["left", "right", "up", "down"] as const).filter((name) => towards[name] > reach * LEAST_SHARE);
}

export function listenToTouches(send: Send): void {
  const base = byId("stick");
  let closed: Switch[] = [];
  const lean = (x: number, y: number) => {
    const reach = Math.max(Math.hypot(x, y), 1);
    base.style.setProperty("--x", String(x / reach));
    base.style.setProperty("--y", String(y / reach));
    const now = directions(x, y);
    for (const name of closed) if (!now.includes(name)) send("steer", name, false);
    for (const name of now) if (!closed.includes(name)) send("steer", name, true);
    closed = now;
  };
  const follow = (event: PointerEvent) => {
    if (!base.hasPointerCapture(event.pointerId)) return;
    const { left, top, width, height } = base.getBoundingClientRect();
    lean((2 * (event.clientX - left)) / width - 1, (2 * (event.clientY - top)) / height - 1);
  };
  base.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    base.setPointerCapture(event.pointerId);
    follow(event);
  });
  base.addEventListener("pointermove", follow);
  base.addEventListener("lostpointercapture", () => lean(0, 0));
  onHold(byId("fire"), (down) => send("steer", "fire", down));
  // Safari on a phone zooms at a pinch or a double tap whatever the style sheet says.
  byId("machine").addEventListener("gesturestart", (event) => event.preventDefault());
  for (const id of ["pad", "keyboard"])
    byId(id).addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
}

/** Gamepads send no events, so the result is to be called for each frame. */
export function gamepadReader(send: Send): () => void {
  const sent = Array.from({ length: PLAYERS }, () => "");
  return () => {
    const pads = connected();
    for (const [index, before] of sent.entries()) {
      const closed = switchesOf(pads[index]);
      sent[index] = closed.join();
      if (sent[index] !== before) send("gamepad", index, closed);
    }
  };
}

function connected(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    return []; // the page around an iframe may forbid them
  }
}

function switchesOf(pad: Gamepad | undefined): Switch[] {
  if (!pad) return [];
  const names = Object.keys(PAD_BUTTONS) as Switch[];
  const pressed = names.filter((name) => PAD_BUTTONS[name].some((index) => pad.buttons[index]?.pressed));
  return [...new Set([...pressed, ...directions(pad.axes[0] ?? 0, pad.axes[1] ?? 0)])];
}
