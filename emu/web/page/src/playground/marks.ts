// What is drawn on the editor's text: colours, line lengths and the statement that failed. Each follows
// the text as it is edited, until the worker has something newer.

import {
  Prec,
  type Range,
  RangeSet,
  type RangeValue,
  StateEffect,
  StateField,
  type Text,
} from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutter, WidgetType } from "@codemirror/view";
import { make } from "../common/dom";
import type { Colour, Failure, MeasuredLine, Span } from "../protocol";
import { rangeOf } from "./places";

function layer<Value extends RangeValue>(survivesEdits = true) {
  const replace = StateEffect.define<RangeSet<Value>>();
  const field = StateField.define<RangeSet<Value>>({
    create: () => RangeSet.empty,
    update(old, { effects, changes, docChanged }) {
      for (const effect of effects) if (effect.is(replace)) return effect.value;
      return docChanged && !survivesEdits ? RangeSet.empty : old.map(changes);
    },
  });
  return { field, set: (ranges: Range<Value>[]) => replace.of(RangeSet.of(ranges, true)) };
}

const colours = layer<Decoration>();
const failure = layer<Decoration>(false);
const lengths = layer<GutterMarker>();

export const marks = [
  colours.field,
  EditorView.decorations.from(colours.field),
  failure.field,
  // The lowest is outermost, so the statement gets one box and not one for each colour.
  Prec.lowest(EditorView.decorations.from(failure.field)),
  lengths.field,
  gutter({ class: "lengths", side: "after", markers: (view) => view.state.field(lengths.field) }),
];

export function setColours(doc: Text, found: Colour[]): StateEffect<unknown> {
  return colours.set(found.flatMap((colour) => marked(doc, colour, `is-${colour.kind}`)));
}

export function setFailure(doc: Text, error: Failure | null): StateEffect<unknown> {
  if (!error) return failure.set([]);
  const note = Decoration.widget({ widget: new Note(error.message), block: true, side: 1 });
  const endOfRow = doc.lineAt(rangeOf(doc, error.span).from).to;
  return failure.set([...marked(doc, error.span, "failed"), note.range(endOfRow)]);
}

export function setLengths(doc: Text, lines: MeasuredLine[], limit: number): StateEffect<unknown> {
  const at = (row: number) => rangeOf(doc, { row, start: 0, end: 0 }).from;
  return lengths.set(lines.map((line) => new Length(line.length, limit).range(at(line.row))));
}

/** A line's length and the room that is left, over a bar that fills up. */
export function meter(length: number, limit: number): HTMLElement {
  const room = make("small", {}, length > limit ? `${length - limit} over` : `${limit - length} left`);
  const element = make("span", { className: length > limit ? "meter over" : "meter" }, `${length} `, room);
  element.style.setProperty("--share", String(Math.min(length / limit, 1)));
  return element;
}

function marked(doc: Text, span: Span, name: string): Range<Decoration>[] {
  const { from, to } = rangeOf(doc, span);
  return from < to ? [Decoration.mark({ class: name }).range(from, to)] : [];
}

class Length extends GutterMarker {
  constructor(
    private readonly length: number,
    private readonly limit: number,
  ) {
    super();
  }

  override eq(other: Length): boolean {
    return other.length === this.length && other.limit === this.limit;
  }

  override toDOM(): Node {
    return meter(this.length, this.limit);
  }
}

class Note extends WidgetType {
  constructor(private readonly text: string) {
    super();
  }

  override toDOM(): HTMLElement {
    return make("div", { className: "failure-note", role: "alert" }, this.text);
  }
}
