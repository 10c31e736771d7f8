// What emu/web/site.py writes into each page.

import type { KeyCap, Program, Setup } from "../protocol";
import { byId } from "./dom";

interface MachineInfo {
  name: string;
  title: string;
  ramSizes: { size: number; title: string }[];
}

export interface Category {
  name: string;
  lines: number;
  length: number;
}

/** A file's name on the machine's disk, and where to fetch it. */
export interface FileAddress {
  name: string;
  address: string;
}

interface Game extends Setup {
  /** Keeps the saved files of games on one host apart. */
  id: string;
  keys: KeyCap[];
  file: FileAddress;
  image: FileAddress | null;
  disk: FileAddress[];
}

export interface Given {
  id: string;
  source: Program;
  image: FileAddress | null;
  disk: FileAddress[];
}

export interface Example extends Program {
  description: string;
  keys: string;
  picture: string;
}

interface Site {
  runtime: string;
  sizes: Record<string, number>;
}

export interface PlayerSite extends Site {
  game: Game;
}

export interface PlaygroundSite extends Site {
  machines: [MachineInfo, ...MachineInfo[]];
  categories: [Category, ...Category[]];
  examples: Example[];
  /** A file's size, in bytes. */
  largest: { toOpen: number; onDisk: number };
  /** What `tenliner web FILE` was given. */
  given: Given | null;
  /** What a first visit opens. */
  welcome: Program;
}

export const site: Site = JSON.parse(byId("site").textContent ?? "");
