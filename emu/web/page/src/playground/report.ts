// What stays in view under the editor: the room that is left, the findings and the packed listing.

import { byId, make, plural } from "../common/dom";
import type { Category } from "../common/site";
import type { Analysis, Span } from "../protocol";
import { meter } from "./marks";

export function showReport(analysis: Analysis, category: Category, goTo: (span: Span) => void): void {
  const { lines, findings, fits, isTen } = analysis;
  const verdict = fits.includes(category.name) ? "Fits" : "Does not fit";
  byId("fit").textContent = lines.length ? `${verdict} ${category.name}` : "";
  byId("fit").classList.toggle("over", !fits.includes(category.name));
  byId("line-count").textContent = lines.length ? `${lines.length} of ${plural(category.lines, "line")}` : "";

  const rows = findings.map((finding) => {
    const line = isTen ? undefined : lines.find(({ row }) => row === finding.row);
    const place = line ? `Line ${line.number}: ` : `Row ${finding.row + 1}: `;
    const parts = [make("span", { className: "faint" }, finding.isUnderlined ? place : ""), finding.message];
    const onclick = () => goTo(finding);
    return make("li", {}, make("button", { className: finding.severity, onclick }, ...parts));
  });
  byId("findings").replaceChildren(...rows);

  byId("packed").hidden = !isTen;
  byId("editor").classList.toggle("ten", isTen);
  // While a source has a mistake its last packed form stays, so that the page does not jump at each key.
  const isStale = isTen && !lines.length;
  byId("packed").classList.toggle("stale", isStale);
  if (isStale) return;
  const packed = isTen ? lines : [];
  byId("packed-lines").replaceChildren(
    ...packed.map(({ text, length }) =>
      make("li", {}, make("code", {}, text), meter(length, category.length)),
    ),
  );
}

export function clearReport(): void {
  for (const id of ["fit", "line-count", "room", "findings", "packed-lines"]) byId(id).replaceChildren();
}

/** The room in the line that the cursor is in. */
export function showRoom({ lines }: Analysis, category: Category, row: number): void {
  const line = lines.findLast((each) => each.row <= row);
  const room = category.length - (line?.length ?? 0);
  const words = room < 0 ? `${-room} too many` : `${room} left`;
  byId("room").textContent = line ? `Line ${line.number}: ${line.length} used, ${words}` : "";
}
