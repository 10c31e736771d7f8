// Turns files and links into new work. Nothing here touches the work that is already kept.

import { merged, readDisk, writeDisk } from "../common/disks";
import { fetchFile } from "../common/files";
import { Refusal, say } from "../common/messages";
import { type Given, type PlaygroundSite, site } from "../common/site";
import type { NamedFile } from "../protocol";
import { choose } from "./dialogs";
import { programIn } from "./link";
import { ask } from "./tools";
import { addWork, findOrAddWork, type Work } from "./work";

const { machines } = site as PlaygroundSite;

/** Of several files, one is the program and the rest go on its disk. Null if the user chooses none. */
export async function workFromFiles(files: NamedFile[]): Promise<Work | null> {
  const file = await oneOf("Which file is the program?", files, (each) => each.name);
  if (!file) return null;
  say(`Opening ${file.name}`);
  const neighbours = files.filter((each) => each !== file);
  const chosen: string[] = [];
  let opened = await ask("open", file, neighbours, chosen);
  while ("choices" in opened) {
    const choice = await oneOf(`Programs in ${chosen.at(-1) ?? file.name}`, opened.choices, String);
    if (choice === null) return null;
    chosen.push(choice);
    opened = await ask("open", file, neighbours, chosen);
  }
  opened.notices.forEach(say);
  if (!opened.image && !opened.files.length) return findOrAddWork(opened);
  const work = addWork(opened);
  await writeDisk(work.disk, { image: opened.image, files: opened.files });
  return work;
}

export async function workFromLink(): Promise<Work | null> {
  const program = await programIn(location.hash);
  if (!program) return null;
  if (!machines.some(({ name }) => name === program.machine)) {
    throw new Refusal(`This link is for a machine that is not here: ${program.machine.slice(0, 40)}.`);
  }
  const work = findOrAddWork(program);
  // From here on a reload shows the work as it has been edited, and not the link again.
  history.replaceState(null, "", location.pathname + location.search);
  return work;
}

/** The file that `tenliner web` was given. It is opened once for each tab, so a reload keeps one's place. */
export async function workFromCommand({ id, source, image, disk }: Given): Promise<Work | null> {
  if (history.state === id) return null;
  const work = findOrAddWork(source);
  const [volume, files] = await Promise.all([image && fetchFile(image), Promise.all(disk.map(fetchFile))]);
  if (volume || files.length) {
    await writeDisk(work.disk, { image: volume, files: merged((await readDisk(work.disk)).files, files) });
  }
  history.replaceState(id, "");
  return work;
}

function oneOf<Value>(title: string, values: Value[], name: (value: Value) => string): Promise<Value | null> {
  if (values.length < 2) return Promise.resolve(values[0] ?? null);
  return choose(
    title,
    values.map((value) => ({ value, label: name(value) })),
  );
}
