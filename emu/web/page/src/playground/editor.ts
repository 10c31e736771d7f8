// CodeMirror, set up for BASIC. It knows nothing of the language: the worker says what to show.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, placeholder } from "@codemirror/view";
import type { Analysis, Colour, Failure, Span } from "../protocol";
import { type Adviser, hints } from "./hints";
import { marks, setColours, setFailure, setLengths } from "./marks";
import { placeOf, rangeOf } from "./places";

const RUN_KEY = "Mod-Enter"; // the page's own

export class Editor {
  onEdit: (text: string) => void = () => {};
  onMove: () => void = () => {};
  private readonly view: EditorView;
  private readonly extensions: Extension;

  constructor(parent: HTMLElement, adviser: Adviser) {
    const keys = [...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap];
    this.extensions = [
      history(),
      highlightSpecialChars(),
      placeholder('10 PRINT "HELLO"'),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Program" }),
      // A dropped file is opened by the page, and not typed into this program.
      EditorView.domEventHandlers({ drop: (event) => !!event.dataTransfer?.files.length }),
      keymap.of(keys.filter(({ key }) => key !== RUN_KEY)),
      marks,
      hints(adviser),
      EditorView.updateListener.of(({ docChanged, selectionSet }) => {
        if (docChanged) this.onEdit(this.text);
        if (selectionSet) this.onMove();
      }),
    ];
    this.view = new EditorView({ parent });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  get row(): number {
    return placeOf(this.view.state.doc, this.view.state.selection.main.head)[0];
  }

  /** With a new history, so that Undo cannot bring another program's text into this one. */
  load(text: string): void {
    this.view.setState(EditorState.create({ doc: text, extensions: this.extensions }));
  }

  insert(text: string): void {
    this.view.dispatch(this.view.state.replaceSelection(text), { scrollIntoView: true });
  }

  focus(): void {
    this.view.focus();
  }

  select(span: Span): void {
    const { from, to } = rangeOf(this.view.state.doc, span);
    this.view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.focus();
  }

  /** For a change beside the editor that may make it shorter. */
  keepCursorInView(change: () => void): void {
    const { view } = this;
    const { top, bottom } = view.scrollDOM.getBoundingClientRect();
    const cursor = view.hasFocus && view.coordsAtPos(view.state.selection.main.head);
    change();
    if (cursor && cursor.bottom > top && cursor.top < bottom) view.dispatch({ scrollIntoView: true });
  }

  showColours(colours: Colour[]): void {
    this.view.dispatch({ effects: setColours(this.view.state.doc, colours) });
  }

  showAnalysis({ findings, lines }: Analysis, limit: number): void {
    const { state } = this.view;
    const diagnostics = findings
      .filter((each) => each.isUnderlined)
      .map((each) => ({ ...each, ...rangeOf(state.doc, each) }));
    this.view.dispatch(setDiagnostics(state, diagnostics), { effects: setLengths(state.doc, lines, limit) });
  }

  showFailure(error: Failure | null): void {
    const { doc } = this.view.state;
    const scroll = error ? [EditorView.scrollIntoView(rangeOf(doc, error.span).from)] : [];
    this.view.dispatch({ effects: [setFailure(doc, error), ...scroll] });
  }
}
