// The dialogs that list the user's work and the examples.

import { make } from "../common/dom";
import { say } from "../common/messages";
import { type Example, type PlaygroundSite, site } from "../common/site";
import { closeDialog, showDialog } from "./dialogs";
import { titleOf } from "./settings";
import { allWork, findOrAddWork, removeWork, type Work } from "./work";

const { examples } = site as PlaygroundSite;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function showExamples(open: (work: Work) => void): void {
  const card = (example: Example) => {
    const onclick = () => {
      closeDialog();
      open(findOrAddWork(example));
      say(`${example.name}: ${example.keys}`);
    };
    const parts = [
      make("img", { src: example.picture, alt: "" }),
      make("strong", {}, example.name),
      make("span", { className: "faint" }, titleOf(example.machine)),
      make("span", { className: "blurb" }, example.description),
    ];
    return make("li", {}, make("button", { className: "card", onclick }, ...parts));
  };
  showDialog("Examples", make("ul", { className: "cards" }, ...examples.map(card)));
}

export function showWork(current: Work, open: (work: Work) => void): void {
  const row = (work: Work) => {
    const onclick = () => {
      closeDialog();
      open(work);
    };
    const detail = `${titleOf(work.machine)} · ${WHEN.format(work.changed)}`;
    const parts = [make("span", {}, work.name), make("span", { className: "faint" }, detail)];
    const remove = make("button", { className: "quiet", ariaLabel: `Delete ${work.name}` }, "Delete");
    remove.disabled = work.id === current.id;
    remove.onclick = () => {
      if (!confirm(`Delete ${work.name} and its saved files for good?`)) return;
      removeWork(work);
      showWork(current, open);
    };
    return make("li", {}, make("button", { onclick }, ...parts), remove);
  };
  const note = make("p", { className: "faint" }, "These are kept in this browser, as you type.");
  showDialog("My programs", note, make("ul", { className: "choices" }, ...allWork().map(row)));
}
