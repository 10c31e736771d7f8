// Python counts a row's characters, and the editor counts UTF-16 units. Many graphics take two.

import type { Text } from "@codemirror/state";
import type { Span } from "../protocol";

export function rangeOf(doc: Text, { row, start, end }: Span): { from: number; to: number } {
  const line = doc.line(Math.min(Math.max(row + 1, 1), doc.lines));
  const offset = (column: number) => line.from + [...line.text].slice(0, column).join("").length;
  return { from: offset(start), to: offset(Math.max(start, end)) };
}

export function placeOf(doc: Text, position: number): [row: number, column: number] {
  const line = doc.lineAt(position);
  return [line.number - 1, [...line.text.slice(0, position - line.from)].length];
}
