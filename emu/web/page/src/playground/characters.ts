// The picker for graphic and control characters.

import { byId, make } from "../common/dom";
import type { Bytes, Character, CharacterGroup } from "../protocol";

const SVG = "http://www.w3.org/2000/svg";
const CELL = 8; // pixels each way

export function showCharacters(groups: CharacterGroup[], insert: (text: string) => void): void {
  const section = ({ title, characters }: CharacterGroup) => {
    const buttons = characters.map((character, index) => buttonFor(character, index, insert));
    const group = make("div", { role: "toolbar", ariaLabel: title }, ...buttons);
    group.onkeydown = (event) => move(event, buttons);
    return [make("h3", {}, title), group];
  };
  byId("characters").replaceChildren(...groups.flatMap(section));
}

function buttonFor(
  { text, shown, shape, name }: Character,
  index: number,
  insert: (text: string) => void,
): HTMLElement {
  const button = make(
    "button",
    { title: name, ariaLabel: name, tabIndex: index ? -1 : 0 },
    shape ? drawn(shape) : shown,
  );
  button.onclick = () => insert(text);
  button.onmousedown = (event) => event.preventDefault(); // typing goes on in the editor
  return button;
}

function drawn(shape: Bytes): Element {
  const svg = document.createElementNS(SVG, "svg");
  const squares = Array.from(shape, (on, at) => (on ? `M${at % CELL} ${Math.floor(at / CELL)}h1v1h-1z` : ""));
  svg.setAttribute("viewBox", `0 0 ${CELL} ${CELL}`);
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", squares.join(""));
  return svg;
}

/** A group is one stop for Tab, and the cursor keys move within it. */
function move(event: KeyboardEvent, buttons: HTMLElement[]): void {
  const step = { ArrowLeft: -1, ArrowUp: -10, ArrowRight: 1, ArrowDown: 10 }[event.key];
  if (!step) return;
  event.preventDefault();
  buttons.at((buttons.indexOf(event.target as HTMLElement) + step) % buttons.length)?.focus();
}
