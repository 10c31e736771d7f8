// The page of one game.

import { changeDisk, merged, readDisk } from "../common/disks";
import { byId } from "../common/dom";
import { fetchFile } from "../common/files";
import { showFiles } from "../common/saved";
import { type PlayerSite, site } from "../common/site";
import { Machine } from "../machine/machine";
import type { Launch } from "../protocol";

const { game } = site as PlayerSite;
const diskId = `game:${game.id}`;
const machine = new Machine();

async function launch(): Promise<Launch> {
  const [file, image, shipped, saved] = await Promise.all([
    fetchFile(game.file),
    game.image && fetchFile(game.image),
    Promise.all(game.disk.map(fetchFile)),
    readDisk(diskId),
  ]);
  showFiles(saved.files);
  const { ram, ntsc } = game;
  return { machine: game.machine, ram, ntsc, file, image, disk: merged(shipped, saved.files) };
}

machine.onRestart = () => machine.start(launch, game.keys).catch((error) => machine.fail(error));
machine.onOutput = async ({ saved }) => {
  if (saved) showFiles((await changeDisk(diskId, saved)).files);
};
// Inside another page, taking the focus would stop its reader's keys from scrolling it.
if (window === top) machine.focus();
byId("back-to-game").onclick = () => machine.focus();
void machine.onRestart();
