// Keyword help on hover or F1, and completion on Ctrl+Space.

import { autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { activateHover, type EditorView, hoverTooltip, keymap } from "@codemirror/view";
import { make } from "../common/dom";
import type { Completion } from "../protocol";
import { placeOf } from "./places";

export interface Adviser {
  help(row: number, column: number): Promise<string | null>;
  complete(row: number, column: number): Promise<Completion[]>;
}

export function hints(adviser: Adviser): Extension {
  const help = hoverTooltip(
    async (view, position, side) => {
      const text = await adviser.help(
        ...placeOf(view.state.doc, Math.max(side < 0 ? position - 1 : position, 0)),
      );
      return text ? { pos: position, create: () => ({ dom: paragraphs(text) }) } : null;
    },
    { hideOnChange: true },
  );
  const helpAtCursor = (view: EditorView) => {
    const { head } = view.state.selection.main;
    const followed = /\w/.test(view.state.sliceDoc(head, head + 1));
    activateHover(view, head, followed ? 1 : -1, { tooltip: help, until: (change) => !!change.selection });
    return true;
  };
  const complete = async ({ state, pos }: CompletionContext) => {
    const options = await adviser.complete(...placeOf(state.doc, pos));
    // Keywords need no space before them, so what is being typed is the longest ending that starts one.
    const [letters = ""] = /[\w$]*$/.exec(state.sliceDoc(Math.max(pos - 40, 0), pos).toUpperCase()) ?? [];
    const starts = (ending: string) => options.some(({ label }) => label.toUpperCase().startsWith(ending));
    const skipped = [...letters].findIndex((_, index) => starts(letters.slice(index)));
    return { from: skipped < 0 ? pos : pos - letters.length + skipped, options };
  };
  return [
    help,
    keymap.of([{ key: "F1", run: helpAtCursor }]),
    autocompletion({ override: [complete], activateOnTyping: false, icons: false }),
  ];
}

function paragraphs(text: string): HTMLElement {
  const pieces = (paragraph: string) =>
    paragraph.split("`").map((piece, index) => (index % 2 ? make("code", {}, piece) : piece));
  const each = text.split("\n\n").map((paragraph) => make("p", {}, ...pieces(paragraph)));
  return make("div", { className: "help", role: "status" }, ...each);
}
