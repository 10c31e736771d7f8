// The playground: connects the page's buttons to the desk, and opens the first piece of work.

import { byId, isPressed, setPressed } from "../common/dom";
import { readFiles } from "../common/files";
import { complain, dismissProblems, reporting } from "../common/messages";
import { type PlaygroundSite, site } from "../common/site";
import { showCharacters } from "./characters";
import { Desk } from "./desk";
import { showExamples, showWork } from "./library";
import { workFromCommand, workFromFiles, workFromLink } from "./opening";
import { offerDownloads, share } from "./sharing";
import { ask } from "./tools";
import { addWork, lastWork, type Work } from "./work";

const { given, largest, welcome } = site as PlaygroundSite;

function connect(desk: Desk): void {
  const { editor, machine } = desk;
  const on = (id: string, action: () => unknown) => byId(id).addEventListener("click", reporting(action));
  const edit = reporting((work: Work) => {
    dismissProblems();
    editor.focus();
    return desk.open(work, { run: false });
  });
  const play = reporting((work: Work | null) => {
    if (!work) return;
    dismissProblems();
    machine.bringForward();
    return desk.open(work, { run: true });
  });
  const run = reporting(async (withKeyboard: boolean) => {
    dismissProblems();
    await desk.run();
    if (withKeyboard) machine.bringForward();
  });
  const openFiles = async (files: File[]) =>
    play(await workFromFiles(await readFiles(files, largest.toOpen)));
  const fillPicker = reporting(async () => {
    if (byId("characters").hidden) return;
    showCharacters(await ask("characters", desk.work.machine), (text) => editor.insert(text));
  });

  on("run", () => run(true));
  on("new", () => edit(addWork({ ...desk.work, name: "Untitled", text: "" })));
  on("examples", () => showExamples(play));
  on("library", () => showWork(desk.work, edit));
  on("open", async () => openFiles(await pickFiles()));
  on("download", () => offerDownloads(desk));
  on("share", () => share(desk));
  on("add-file", async () => {
    const written = await readFiles(await pickFiles(), largest.onDisk);
    const taken = written.filter(({ name }) => desk.disk.files.some((file) => file.name === name));
    if (taken.every(({ name }) => confirm(`Replace ${name}?`)))
      await desk.changeFiles({ written, removed: [] });
  });
  on("show-characters", () => {
    byId("characters").hidden = isPressed(byId("show-characters"));
    setPressed(byId("show-characters"), !byId("characters").hidden);
    return fillPicker();
  });
  desk.onMachineChange = fillPicker;

  addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    void run(event.shiftKey);
  });
  addEventListener("hashchange", () => workFromLink().then(play, complain));
  onDrop(reporting(openFiles));
}

function pickFiles(): Promise<File[]> {
  const input = byId<HTMLInputElement>("file-input");
  input.value = "";
  input.click();
  return new Promise((resolve) => {
    input.onchange = () => resolve([...(input.files ?? [])]);
  });
}

function onDrop(take: (files: File[]) => void): void {
  const follow = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") take([...event.dataTransfer.files]);
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, follow);
}

async function begin(): Promise<void> {
  const asked = await workFromLink()
    .then((linked) => linked ?? (given && workFromCommand(given)))
    .catch(complain);
  const earlier = lastWork();
  const desk = new Desk(asked ?? earlier ?? addWork(welcome));
  connect(desk);
  if (asked) desk.machine.bringForward();
  // Work that was left half-written is shown, and not run.
  await desk.open(desk.work, { run: !!asked || !earlier });
}

begin().catch(complain);
