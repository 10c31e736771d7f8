// Passes the host's keyboard to the machine. It listens on an unseen text area over the screen, because
// only there do dead keys, input methods and pasting work. Tab is left to move the focus.

import type { Send } from "./machine";

const IS_MAC = /Mac|iPhone|iPad/.test(navigator.userAgent);
const LEFT_TO_THE_BROWSER = /^(Tab|F1[0-9]|Dead|Process|Meta|AltGraph|CapsLock)$/;
const WITH_CTRL = ["Enter", "+", "=", "-"]; // Run, and the browser's zoom

/** A key of the page's own, which is told whether it went down or up. */
export type Shortcuts = Record<string, (down: boolean) => void>;

export function listenToKeys(area: HTMLTextAreaElement, send: Send, shortcuts: Shortcuts): void {
  area.addEventListener("keydown", (event) => {
    if (isNotOurs(event)) return;
    event.preventDefault();
    if (event.repeat) return; // the machine repeats a held key itself
    const shortcut = shortcuts[event.key];
    if (shortcut) return shortcut(true);
    // AltGr and the Mac's Option choose a character. Windows also reports AltGr as Ctrl, already pressed.
    const chooses = event.getModifierState("AltGraph") || (IS_MAC && event.altKey);
    if (chooses && event.key.length === 1)
      for (const code of ["ControlLeft", "AltLeft"]) send("key_up", code);
    send("key_down", event.code, event.key, !chooses && (event.ctrlKey || event.altKey));
  });
  area.addEventListener("keyup", (event) => {
    if (event.key === "Alt") event.preventDefault(); // or Windows opens the browser's menu
    shortcuts[event.key]?.(false);
    // A Mac reports no key's release while Command is down.
    if (event.key === "Meta") send("let_go");
    else send("key_up", event.code);
  });
  const typeComposed = () => {
    if (area.value) send("type", area.value);
    area.value = "";
  };
  area.addEventListener("compositionend", typeComposed);
  area.addEventListener("input", (event) => (event as InputEvent).isComposing || typeComposed());
  area.addEventListener("paste", (event) => {
    event.preventDefault();
    send("paste", event.clipboardData?.getData("text") ?? "");
  });
  area.addEventListener("blur", () => {
    for (const shortcut of Object.values(shortcuts)) shortcut(false);
    send("let_go");
  });
}

function isNotOurs(event: KeyboardEvent): boolean {
  const { key, code, ctrlKey, metaKey, isComposing, keyCode } = event;
  const composes = isComposing || keyCode === 229; // the code of a key that an input method has taken
  const isShortcut =
    ctrlKey && !event.altKey && (event.shiftKey || code === "KeyV" || WITH_CTRL.includes(key));
  return composes || metaKey || isShortcut || LEFT_TO_THE_BROWSER.test(key);
}
