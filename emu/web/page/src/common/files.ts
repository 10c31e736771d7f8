// Files from the site, from the user and to the user.

import type { Bytes, NamedFile } from "../protocol";
import { make } from "./dom";
import { Refusal } from "./messages";
import type { FileAddress } from "./site";

const MEGABYTE = 1 << 20;

export async function fetchFile({ name, address }: FileAddress): Promise<NamedFile> {
  const response = await fetch(address).catch(() => null);
  if (!response?.ok) throw new Refusal(`${name} could not be fetched from this site.`);
  return { name, data: new Uint8Array(await response.arrayBuffer()) };
}

export function readFiles(files: File[], largest: number): Promise<NamedFile[]> {
  return Promise.all(files.map((file) => readFile(file, largest)));
}

async function readFile(file: File, largest: number): Promise<NamedFile> {
  if (file.size > largest) {
    throw new Refusal(`${file.name} is too large: the limit is ${largest / MEGABYTE} MB.`);
  }
  const data = await file.arrayBuffer().catch(() => null);
  if (!data) throw new Refusal(`${file.name} cannot be read. To open a folder, make a zip of it.`);
  return { name: file.name, data: new Uint8Array(data) };
}

export function download(name: string, data: Bytes | Blob): void {
  const href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
