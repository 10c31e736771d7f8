// What the page and its workers say to each other. The calls are methods of the classes in emu/web/worker.

export type Bytes = Uint8Array<ArrayBuffer>;

export interface NamedFile {
  name: string;
  data: Bytes;
}

export interface Setup {
  machine: string;
  ram: number | null;
  ntsc: boolean;
}

/** A stretch of the editor's text. Rows count from 0, and columns are in Unicode characters. */
export interface Span {
  row: number;
  start: number;
  end: number;
}

// The machine: worker/player.py

export interface Launch extends Setup {
  /** With no program, the machine waits at its prompt. */
  file: NamedFile | null;
  /** A disk or a tape. */
  image: NamedFile | null;
  disk: NamedFile[];
}

export interface KeyCap {
  legend: string;
  shifted: string;
  /** The machine's names for the keys to hold. */
  keys: string[];
  modifier: boolean;
}

interface Started {
  frameRate: number;
  sampleRate: number;
  keyboard: KeyCap[][];
}

export interface Picture {
  /** A colour code for each pixel, border included. */
  codes: Bytes;
  /** Red, green and blue for each code. */
  palette: Bytes;
  width: number;
  height: number;
  /** As a multiple of a pixel's height. */
  pixelWidth: number;
}

export interface Changes {
  written: NamedFile[];
  removed: string[];
}

export interface Failure {
  message: string;
  span: Span;
}

export interface Output {
  /** Null if it has not changed. */
  picture: Picture | null;
  /** Signed, 16 bits each. */
  samples: Bytes;
  /** The answer to something that the user did. */
  status: string;
  notices: string[];
  error: Failure | null;
  /** What BASIC has done to the disk or the tape, if anything. */
  saved: Changes | null;
  /** The listing, if the user has just changed it at the prompt. */
  typed: string | null;
}

export type Switch = "up" | "down" | "left" | "right" | "fire";

export interface PlayerCalls {
  start(launch: Launch): Started;
  game_keys(): KeyCap[];
  use_keys(gameKeys: KeyCap[]): null;
  run(frames: number): Output;
  key_down(code: string, key: string, inChord: boolean): null;
  key_up(code: string): null;
  type(text: string): null;
  paste(text: string): null;
  hold(keys: string[], down: boolean): null;
  steer(name: Switch, down: boolean): null;
  gamepad(pad: number, closed: Switch[]): null;
  let_go(): null;
  stop(down: boolean): null;
  rewind(on: boolean): null;
  set_speed(speed: string): null;
}

// The editor's tools: worker/tools.py

/** What a link, an example or a file gives. */
export interface Program extends Setup {
  name: string;
  /** A numbered listing, or a .ten source. */
  text: string;
  category: string;
}

export interface Source extends Program {
  /** What a .ten source may include. */
  disk: NamedFile[];
}

export interface Colour extends Span {
  kind: string;
}

export interface Finding extends Span {
  severity: "error" | "warning";
  message: string;
  /** False if it is about the whole program. */
  isUnderlined: boolean;
}

export interface MeasuredLine {
  number: number;
  length: number;
  /** The row of the editor where it starts. */
  row: number;
  /** In its shortest form. */
  text: string;
}

export interface Analysis {
  /** A .ten source names its own machine and category. */
  isTen: boolean;
  machine: string;
  category: string;
  findings: Finding[];
  lines: MeasuredLine[];
  /** The names of the categories that it fits. */
  fits: string[];
}

export interface Completion {
  label: string;
  type: string;
  detail: string;
}

export interface Character {
  /** As a listing has it. */
  text: string;
  shown: string;
  /** Eight rows of eight pixels, each 0 or 1. */
  shape: Bytes | null;
  name: string;
}

export interface CharacterGroup {
  title: string;
  characters: Character[];
}

interface Opened extends Program {
  notices: string[];
  /** The disk or tape that it is on, and the files beside it, which it may go on to read. */
  image: NamedFile | null;
  files: NamedFile[];
}

export interface ToolCalls {
  colours(source: Source): Colour[];
  analyse(source: Source): Analysis;
  /** Paragraphs, with code between backticks. */
  help(source: Source, row: number, column: number): string | null;
  complete(source: Source, row: number, column: number): Completion[];
  characters(machine: string): CharacterGroup[];
  /** Where the file holds several programs it gives `choices`, and is called again with one more `chosen`. */
  open(file: NamedFile, neighbours: NamedFile[], chosen: string[]): Opened | { choices: string[] };
  formats(source: Source): { id: string; extension: string; title: string }[];
  write(source: Source, format: string): NamedFile & { notices: string[] };
}

// The messages that carry them

export interface Boot {
  /** A module of emu.web.worker, whose `Calls` will answer. */
  service: "player" | "tools";
  /** The size of each file to download. */
  sizes: Record<string, number>;
}

export interface Call {
  id: number;
  method: string;
  args: unknown[];
}

/** A `refusal` is a sentence for the user. */
export type Answer = { result: unknown } | { refusal: string };

export type Report = { progress: number } | { failure: string } | ({ id: number } & Answer);
