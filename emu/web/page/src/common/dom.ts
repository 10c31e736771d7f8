// Finding and making elements. Text only ever enters the page as text.

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found as Kind;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML">> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function setPressed(button: HTMLElement, pressed: boolean): void {
  button.setAttribute("aria-pressed", String(pressed));
}

export function isPressed(button: HTMLElement): boolean {
  return button.getAttribute("aria-pressed") === "true";
}

/** Follow a button that acts for as long as it is held, by a finger, the mouse, Space or Enter. */
export function onHold(button: HTMLElement, change: (down: boolean) => void): void {
  let held = false;
  const set = (down: boolean) => {
    if (down === held) return;
    held = down;
    button.classList.toggle("held", down);
    change(down);
  };
  const byKey = (event: KeyboardEvent) => {
    if (event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    set(event.type === "keydown");
  };
  button.addEventListener("pointerdown", (event) => {
    event.preventDefault(); // the focus stays where it is
    button.setPointerCapture(event.pointerId);
    set(true);
  });
  // A screen reader sends a click and nothing else.
  button.addEventListener("click", (event) => {
    if (event.detail === 0) for (const down of [true, false]) set(down);
  });
  for (const type of ["lostpointercapture", "blur"]) button.addEventListener(type, () => set(false));
  for (const type of ["keydown", "keyup"] as const) button.addEventListener(type, byKey);
  button.addEventListener("contextmenu", (event) => event.preventDefault());
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
