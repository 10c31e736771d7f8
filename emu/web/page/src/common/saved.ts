// The list of a disk's files, each with a way to download it.

import type { NamedFile } from "../protocol";
import { byId, make, plural } from "./dom";
import { download } from "./files";

export function showFiles(files: NamedFile[], remove?: (file: NamedFile) => void): void {
  const button = (label: string, file: NamedFile, onclick: () => void) =>
    make("button", { className: "quiet", ariaLabel: `${label} ${file.name}`, onclick }, label);
  // A hidden file is the drive's own note of what has been deleted from an image.
  const rows = files
    .filter(({ name }) => !name.startsWith("."))
    .map((file) =>
      make(
        "li",
        {},
        make("span", { className: "name" }, file.name),
        make("span", { className: "faint" }, plural(file.data.length, "byte")),
        button("Download", file, () => download(file.name, file.data)),
        ...(remove ? [button("Delete", file, () => remove(file))] : []),
      ),
    );
  byId("files").replaceChildren(...rows);
}
