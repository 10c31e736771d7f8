// Keys on the screen: those that the game reads, and the machine's whole keyboard.

import { byId, isPressed, make, onHold, setPressed } from "../common/dom";
import type { KeyCap } from "../protocol";
import type { Send } from "./machine";

const isNotOnTheStick = ({ keys }: KeyCap) => !["up", "down", "left", "right"].includes(keys.at(-1) ?? "");

export function showKeyCaps(keyboard: KeyCap[][], gameKeys: KeyCap[], send: Send): void {
  // A modifier stays down until the next key has been pressed, so that one finger is enough.
  const latched = new Map<HTMLElement, KeyCap>();

  const latch = (button: HTMLElement, cap: KeyCap, down: boolean) => {
    setPressed(button, down);
    send("hold", cap.keys, down);
    if (down) latched.set(button, cap);
    else latched.delete(button);
  };

  const buttonFor = (cap: KeyCap) => {
    const shifted = cap.shifted ? [make("small", { ariaHidden: "true" }, cap.shifted)] : [];
    const button = make("button", { className: "key" }, ...shifted, cap.legend);
    button.classList.toggle("named", cap.legend.length > 1);
    button.dataset.key = cap.keys.at(-1);
    if (cap.modifier) setPressed(button, false);
    onHold(button, (down) => {
      if (!cap.modifier) {
        send("hold", cap.keys, down);
        if (!down) for (const [other, modifier] of latched) latch(other, modifier, false);
      } else if (down) latch(button, cap, !isPressed(button));
    });
    return button;
  };

  byId("game-keys").replaceChildren(...gameKeys.filter(isNotOnTheStick).map(buttonFor));
  byId("keyboard").replaceChildren(...keyboard.map((row) => make("div", {}, ...row.map(buttonFor))));
}
