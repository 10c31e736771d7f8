// Ways out of the playground: a link, and files.

import { make } from "../common/dom";
import { download } from "../common/files";
import { say } from "../common/messages";
import type { Desk } from "./desk";
import { choose, showDialog } from "./dialogs";
import { fragmentFor } from "./link";
import { ask } from "./tools";

const LOOPBACK = /^(localhost|127\.0\.0\.1)$/;

export async function share({ work, disk }: Desk): Promise<void> {
  const link = location.origin + location.pathname + (await fragmentFor(work));
  // Only a secure page has a clipboard, and an iframe may be refused it.
  const copied = await navigator.clipboard?.writeText(link).then(
    () => true,
    () => false,
  );
  const notes = ["The program is in the link itself, so no server keeps anything."];
  if (disk.image || disk.files.length) notes.push("The files on its disk are not in the link.");
  if (LOOPBACK.test(location.hostname)) {
    notes.push("This address works only on this computer. The part from # on works in any playground.");
  }
  const field = make("input", { value: link, readOnly: true, ariaLabel: "Link", className: "link" });
  showDialog(
    copied ? "Link copied" : "Copy this link",
    field,
    make("p", { className: "faint" }, notes.join(" ")),
  );
  field.select();
}

export async function offerDownloads({ source }: Desk): Promise<void> {
  const formats = await ask("formats", source);
  const options = formats.map(({ id, extension, title }) => ({ value: id, label: title, detail: extension }));
  const format = await choose("Download as", options);
  if (format === null) return;
  const { name, data, notices } = await ask("write", source, format);
  download(name, data);
  notices.forEach(say);
}
