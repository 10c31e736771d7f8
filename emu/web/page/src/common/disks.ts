// The files that belong to a game or a piece of work, kept in the browser. docs/web.md has the format.

import type { Changes, NamedFile } from "../protocol";
import { complain, Refusal } from "./messages";

const DATABASE = "tenliner";
const VERSION = 1;
const STORE = "disks";

export interface Disk {
  /** The disk, tape or archive that the program came from. It is never written to. */
  image: NamedFile | null;
  /** What BASIC has saved, and what was added by hand. */
  files: NamedFile[];
}

/** Where the browser keeps nothing, disks still last as long as the page. */
const unkept = new Map<string, Disk>();

export async function readDisk(id: string): Promise<Disk> {
  const kept = unkept.get(id) ?? (await transact("readonly", (store) => store.get(id)).catch(() => null));
  return kept ?? { image: null, files: [] };
}

export async function writeDisk(id: string, disk: Disk): Promise<void> {
  unkept.set(id, disk);
  try {
    await transact("readwrite", (store) => store.put(disk, id));
    if (unkept.get(id) === disk) unkept.delete(id);
  } catch {
    complain(new Refusal("This browser is not keeping files. Download them before you leave the page."));
  }
}

let changing: Promise<unknown> = Promise.resolve();

/** Each change starts from the disk as it then is, so it keeps what another tab has saved. */
export function changeDisk(id: string, { written, removed }: Changes): Promise<Disk> {
  const changed = changing.then(async () => {
    const { image, files } = await readDisk(id);
    const disk = { image, files: merged(files, written).filter((file) => !removed.includes(file.name)) };
    await writeDisk(id, disk);
    return disk;
  });
  changing = changed;
  return changed;
}

export async function removeDisk(id: string): Promise<void> {
  unkept.delete(id);
  await transact("readwrite", (store) => store.delete(id)).catch(() => null);
}

/** The files of `first`, with those of `second` added or put in their place. */
export function merged(first: NamedFile[], second: NamedFile[]): NamedFile[] {
  return [...new Map([...first, ...second].map((file) => [file.name, file])).values()];
}

let database: Promise<IDBDatabase> | undefined;

async function transact<Result>(
  mode: IDBTransactionMode,
  action: (store: IDBObjectStore) => IDBRequest<Result>,
): Promise<Result> {
  database ??= new Promise((resolve, reject) => {
    const opening = indexedDB.open(DATABASE, VERSION);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  const transaction = (await database).transaction(STORE, mode);
  const request = action(transaction.objectStore(STORE));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}
