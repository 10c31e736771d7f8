// The work that is open: it is kept and checked as it is edited, and run on the machine when asked.

import { changeDisk, type Disk, readDisk } from "../common/disks";
import { byId } from "../common/dom";
import { complain, reporting, say } from "../common/messages";
import { showFiles } from "../common/saved";
import { Machine } from "../machine/machine";
import type { Analysis, Changes, NamedFile, Output, Program, Source } from "../protocol";
import { Captures } from "./captures";
import { Editor } from "./editor";
import { clearReport, showReport, showRoom } from "./report";
import { categoryNamed, connectSettings, showSettings } from "./settings";
import { ask, oneAtATime } from "./tools";
import { addWork, keep, noteOpen, programOf, type Work } from "./work";

/** Milliseconds without a key before a check, so that a half-typed word is not underlined. */
const PAUSE_BEFORE_CHECK = 300;

export class Desk {
  readonly machine = new Machine();
  readonly editor = new Editor(byId("editor"), {
    help: (row, column) => ask("help", this.source, row, column),
    complete: (row, column) => ask("complete", this.source, row, column),
  });
  onMachineChange: () => void = () => {};
  analysis: Analysis | null = null;
  disk: Disk = { image: null, files: [] };

  private readonly captures = new Captures(this.machine, () => this.work.name);
  /** What the machine was given, which may have been edited or closed since. */
  private started: Work | null = null;
  /** What has been made of that at the prompt. */
  private typed: Work | null = null;
  private timer = 0;

  constructor(public work: Work) {
    connectSettings((changes) => this.change(changes));
    this.editor.onEdit = (text) => this.change({ text });
    this.editor.onMove = () => this.showRoom();
    this.machine.onRestart = reporting(() => this.run());
    this.machine.onOutput = (output, seconds) => this.hear(output, seconds);
  }

  get source(): Source {
    return { ...programOf(this.work), disk: this.disk.files };
  }

  async open(work: Work, { run }: { run: boolean }): Promise<void> {
    this.work = work;
    this.analysis = null;
    clearReport();
    noteOpen(work);
    showSettings(work, null);
    this.editor.load(work.text);
    this.showDisk(await readDisk(work.disk));
    this.onMachineChange();
    try {
      await (run ? this.run() : this.switchOn(null));
    } catch (error) {
      complain(error);
      await this.switchOn(null).catch((why) => this.machine.fail(why));
    } finally {
      this.review(0); // only now, so that the second worker does not slow the machine's start
    }
  }

  async run(): Promise<void> {
    const { text } = this.work;
    this.editor.showFailure(null);
    await this.switchOn(text.trim() ? { name: "The program", data: new TextEncoder().encode(text) } : null);
  }

  async changeFiles(changes: Changes, id = this.work.disk): Promise<void> {
    const disk = await changeDisk(id, changes);
    if (id !== this.work.disk) return;
    this.showDisk(disk);
    this.review(0);
  }

  private async switchOn(file: NamedFile | null): Promise<void> {
    const work = this.work;
    const { machine, ram, ntsc } = work;
    const { image, files } = this.disk;
    await this.machine.start(() => ({ machine, ram, ntsc, file, image, disk: files }));
    this.started = work;
    this.typed = null;
  }

  private change(changes: Partial<Program>): void {
    const before = this.work;
    this.work = keep({ ...before, ...changes });
    noteOpen(this.work);
    showSettings(this.work, this.analysis);
    if (this.work.machine !== before.machine) this.onMachineChange();
    this.review("text" in changes ? PAUSE_BEFORE_CHECK : 0);
  }

  private review(delay: number): void {
    void this.colour();
    clearTimeout(this.timer);
    this.timer = setTimeout(this.check, delay);
  }

  private readonly colour = oneAtATime(
    reporting(async () => {
      const { work } = this;
      const colours = await ask("colours", this.source);
      if (work === this.work) this.editor.showColours(colours);
    }),
  );

  private readonly check = oneAtATime(
    reporting(async () => {
      const { work } = this;
      const analysis = await ask("analyse", this.source);
      if (work !== this.work) return;
      if (analysis.machine !== work.machine) return this.change({ machine: analysis.machine, ram: null });
      const category = categoryNamed(analysis.category);
      this.analysis = analysis;
      showSettings(work, analysis);
      this.editor.showAnalysis(analysis, category.length);
      this.editor.keepCursorInView(() => showReport(analysis, category, (span) => this.editor.select(span)));
      this.showRoom();
    }),
  );

  private showRoom(): void {
    if (this.analysis) showRoom(this.analysis, categoryNamed(this.analysis.category), this.editor.row);
  }

  private showDisk(disk: Disk): void {
    this.disk = disk;
    showFiles(disk.files, ({ name }) => {
      if (confirm(`Delete ${name} for good?`)) void this.changeFiles({ written: [], removed: [name] });
    });
    byId("image").textContent = disk.image ? `${disk.image.name} is in the drive.` : "";
  }

  private hear({ picture, error, saved, typed }: Output, seconds: number): void {
    this.captures.see(picture, seconds);
    if (saved && this.started) void this.changeFiles(saved, this.started.disk);
    if (error && this.started?.text === this.work.text) this.editor.showFailure(error);
    if (typed && this.started) this.keepTyped(typed, this.started);
  }

  /** The next Run starts a new machine, which must not lose a program that is only in this one. */
  private keepTyped(text: string, from: Work): void {
    if (this.typed) this.typed = keep({ ...this.typed, text });
    else {
      this.typed = addWork({ ...from, name: `${from.name} (at the prompt)`, text }, from.disk);
      say(`The program in the machine has changed. It is kept in My programs as ${this.typed.name}.`);
    }
  }
}
