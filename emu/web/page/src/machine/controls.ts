// The buttons under the screen, and the function keys that do the same as in the desktop's window.

import { byId, isPressed, onHold, setPressed } from "../common/dom";
import { reporting } from "../common/messages";
import type { Shortcuts } from "./keyboard";
import type { Machine } from "./machine";

export function connectControls(machine: Machine): Shortcuts {
  const speed = byId<HTMLSelectElement>("speed");
  const setSpeed = (index: number) => {
    speed.selectedIndex = Math.min(Math.max(index, 0), speed.length - 1);
    machine.send("set_speed", speed.value);
  };
  const flatOut = heldAction((down) => machine.send("set_speed", down ? "max" : speed.value));
  const rewind = heldAction((down) => machine.rewind(down));
  const stop = heldAction((down) => {
    if (down) machine.pause(false);
    machine.send("stop", down);
  });

  let byPointer = false;
  speed.onpointerdown = speed.onkeydown = (event: Event) => {
    byPointer = event.type === "pointerdown";
  };
  speed.onchange = () => {
    setSpeed(speed.selectedIndex);
    if (byPointer) machine.focus(); // or the cursor keys would go on changing the speed
  };
  onHold(byId("rewind"), rewind);
  onHold(byId("stop"), stop);
  onClick("pause", machine, () => machine.pause(!machine.paused));
  onClick("restart", machine, () => machine.onRestart());
  onClick("mute", machine, (button) => {
    machine.sound.muted = !isPressed(button);
    setPressed(button, machine.sound.muted);
  });
  onClick("show-keyboard", machine, (button) => {
    setPressed(button, byId("machine").classList.toggle("with-keyboard"));
  });
  connectFullScreen(machine);

  return {
    F6: rewind,
    F7: (down) => down && machine.pause(!machine.paused),
    F8: stop,
    F9: flatOut,
    PageUp: (down) => down && setSpeed(speed.selectedIndex + 1),
    PageDown: (down) => down && setSpeed(speed.selectedIndex - 1),
  };
}

/** After a click the keys go back to the machine. Someone who came by Tab keeps their place. */
function onClick(id: string, machine: Machine, action: (button: HTMLElement) => unknown): void {
  const button = byId(id);
  button.onclick = reporting((event: MouseEvent) => {
    if (event.detail) machine.focus();
    return action(button);
  });
}

function heldAction(change: (down: boolean) => void): (down: boolean) => void {
  let held = false;
  return (down) => {
    if (down !== held) change(down);
    held = down;
  };
}

/** Where the browser has no full screen, as on an iPhone, the machine still fills the page. */
function connectFullScreen(machine: Machine): void {
  const fill = (full: boolean) => {
    document.body.classList.toggle("full-screen", full);
    setPressed(byId("full-screen"), full);
  };
  document.addEventListener("fullscreenchange", () => fill(document.fullscreenElement !== null));
  onClick("full-screen", machine, async (button) => {
    fill(!isPressed(button));
    if (document.fullscreenElement) await document.exitFullscreen();
    else if (document.fullscreenEnabled && isPressed(button))
      await document.documentElement.requestFullscreen();
  });
}
