// The user's programs, kept in the browser as they are typed. docs/web.md has the format.

import { removeDisk } from "../common/disks";
import { complain, Refusal, say } from "../common/messages";
import type { Program } from "../protocol";

const VERSION = 1;
const PREFIX = "tenliner.work.";
const OPEN_IN_THIS_TAB = "tenliner.open";

export interface Work extends Program {
  id: string;
  /** The key of its disk. */
  disk: string;
  /** When it was last kept, in milliseconds since 1970. */
  changed: number;
}

/** Where the browser keeps nothing, or is full, work still lasts as long as the page. */
const unkept = new Map<string, Work>();

export function isProgram(value: unknown): value is Program {
  const { name, text, category, machine, ram, ntsc } = Object(value);
  const hasTexts = [name, text, category, machine].every((each) => typeof each === "string");
  return hasTexts && (ram === null || Number.isInteger(ram)) && typeof ntsc === "boolean";
}

export function programOf({ name, text, category, machine, ram, ntsc }: Program): Program {
  return { name, text, category, machine, ram, ntsc };
}

/** The newest first. */
export function allWork(): Work[] {
  const keys = quietly(() => Object.keys(localStorage)) ?? [];
  const ids = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  const found = [...new Set([...ids, ...unkept.keys()])].flatMap((id) => read(id) ?? []);
  return found.sort((first, second) => second.changed - first.changed);
}

export function lastWork(): Work | undefined {
  return read(quietly(() => sessionStorage.getItem(OPEN_IN_THIS_TAB)) ?? "") ?? allWork()[0];
}

export function noteOpen(work: Work): void {
  quietly(() => sessionStorage.setItem(OPEN_IN_THIS_TAB, work.id));
}

/** Unless it is given a disk it has a new one, so that nothing which is opened can touch what is kept. */
export function addWork(program: Program, disk?: string): Work {
  const taken = new Set(allWork().map((work) => work.name));
  let name = program.name;
  for (let count = 2; taken.has(name); count++) name = `${program.name} ${count}`;
  const id = newId();
  return write({ ...programOf(program), name, id, disk: disk ?? `work:${id}`, changed: 0 });
}

/** The same link or example, opened twice and not changed, is one piece of work. */
export function findOrAddWork(program: Program): Work {
  const essence = (each: Program) => JSON.stringify({ ...programOf(each), name: "" });
  return allWork().find((work) => essence(work) === essence(program)) ?? addWork(program);
}

/** If another tab has changed it meanwhile, both versions are kept. */
export function keep(work: Work): Work {
  const stored = read(work.id);
  if (!stored || stored.changed === work.changed) return write(work);
  say(`Another tab has changed ${work.name}, so your changes here are kept as a copy.`);
  return write({ ...work, id: newId(), name: `${work.name} (copy)` });
}

export function removeWork(work: Work): void {
  unkept.delete(work.id);
  quietly(() => localStorage.removeItem(PREFIX + work.id));
  if (!allWork().some((other) => other.disk === work.disk)) void removeDisk(work.disk);
}

/** What cannot be read, such as a later version's work, is left as it is. */
function read(id: string): Work | undefined {
  const stored = quietly(() => JSON.parse(localStorage.getItem(PREFIX + id) ?? ""));
  const { version, disk, changed } = Object(stored);
  const kept =
    version === VERSION && isProgram(stored) ? { ...programOf(stored), id, disk, changed } : undefined;
  return unkept.get(id) ?? kept;
}

function write(old: Work): Work {
  const work = { ...old, changed: Math.max(Date.now(), old.changed + 1) };
  const { id, ...stored } = work;
  try {
    localStorage.setItem(PREFIX + id, JSON.stringify({ version: VERSION, ...stored }));
    unkept.delete(id);
  } catch {
    if (!unkept.has(id))
      complain(new Refusal("This browser is not keeping your work. Download or share it."));
    unkept.set(id, work);
  }
  return work;
}

function newId(): string {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
}

/** Even looking at storage throws where the user has turned it off. */
function quietly<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
