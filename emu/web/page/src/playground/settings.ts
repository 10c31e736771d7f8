// The name, machine, memory, video and category of the work that is open.

import { byId, make } from "../common/dom";
import { type Category, type PlaygroundSite, site } from "../common/site";
import type { Analysis, Program } from "../protocol";

const { machines, categories } = site as PlaygroundSite;

const name = byId<HTMLInputElement>("name");
const machine = byId<HTMLSelectElement>("model");
const ram = byId<HTMLSelectElement>("ram");
const video = byId<HTMLSelectElement>("video");
const category = byId<HTMLSelectElement>("category");

export function connectSettings(change: (changes: Partial<Program>) => void): void {
  machine.append(...machines.map((each) => make("option", { value: each.name }, each.title)));
  category.append(...categories.map((each) => make("option", {}, each.name)));
  name.onchange = () => change({ name: name.value.trim() || "Untitled" });
  machine.onchange = () => change({ machine: machine.value, ram: null });
  ram.onchange = () => change({ ram: Number(ram.value) });
  video.onchange = () => change({ ntsc: video.value === "ntsc" });
  category.onchange = () => change({ category: category.value });
}

export function showSettings(program: Program, analysis: Analysis | null): void {
  const sizes = machines.find((each) => each.name === program.machine)?.ramSizes ?? [];
  if (document.activeElement !== name) name.value = program.name;
  document.title = `${program.name} – Tenliner`;
  machine.value = program.machine;
  ram.replaceChildren(...sizes.map(({ size, title }) => make("option", { value: String(size) }, title)));
  ram.value = String(program.ram ?? sizes[0]?.size);
  ram.hidden = sizes.length < 2;
  video.value = program.ntsc ? "ntsc" : "pal";
  // A .ten source says these two in its first row.
  machine.disabled = category.disabled = analysis?.isTen ?? false;
  category.value = analysis?.isTen ? analysis.category : program.category;
}

export function categoryNamed(wanted: string): Category {
  return categories.find((each) => each.name === wanted) ?? categories[0];
}

export function titleOf(wanted: string): string {
  return machines.find((each) => each.name === wanted)?.title ?? wanted;
}
