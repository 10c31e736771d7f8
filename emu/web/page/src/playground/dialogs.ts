// The one modal dialog.

import { byId, make } from "../common/dom";

const dialog = byId<HTMLDialogElement>("dialog");

dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
byId("close-dialog").onclick = closeDialog;

export function showDialog(title: string, ...content: Node[]): void {
  byId("dialog-title").textContent = title;
  byId("dialog-content").replaceChildren(...content);
  if (!dialog.open) dialog.showModal();
  byId("dialog-content").querySelector<HTMLElement>("button, input")?.focus();
}

export function closeDialog(): void {
  dialog.close();
}

export interface Option<Value> {
  value: Value;
  label: string;
  detail?: string;
}

/** Null if the dialog is closed with nothing chosen. */
export function choose<Value>(title: string, options: Option<Value>[]): Promise<Value | null> {
  return new Promise((resolve) => {
    const rows = options.map(({ value, label, detail = "" }) => {
      const onclick = () => {
        resolve(value);
        closeDialog();
      };
      const parts = [make("span", {}, label), make("span", { className: "faint" }, detail)];
      return make("li", {}, make("button", { onclick }, ...parts));
    });
    // The event of an earlier dialog's closing may come after this one has opened.
    dialog.onclose = () => dialog.open || resolve(null);
    showDialog(title, make("ul", { className: "choices" }, ...rows));
  });
}
