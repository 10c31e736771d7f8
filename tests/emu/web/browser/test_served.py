"""The playground as `tenliner web` serves it."""

import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from basic.core.clock import SECOND
from programs import shelf
from tests.emu.web.browser.driving import Desktop, button, checksum, until, wait_for_picture
from tests.places import ROOT

FRAMES = 200
GIVEN = '10 print"given"\n20 goto 20'

# For each machine that is started: the frames that it has run, and the Adler-32 of each picture's codes.
EYES = """window.runs = [];
window.Worker = class extends Worker {
  asked = new Map();
  constructor(...args) {
    super(...args);
    this.addEventListener("message", ({ data: { id, result } }) => {
      const call = this.asked.get(id), run = runs.at(-1);
      if (call?.method === "start") runs.push({ frames: 0, pictures: [] });
      if (call?.method !== "run") return;
      run.frames += call.args[0];
      if (!result.picture) return;
      let low = 1, high = 0;
      for (const code of result.picture.codes) high = (high + (low = (low + code) % 65521)) % 65521;
      run.pictures.push([run.frames, high * 65536 + low]);
    });
  }
  postMessage(call) {
    this.asked.set(call.id, call);
    super.postMessage(call);
  }
};"""


@pytest.fixture
def served(tmp_path):
    (path := tmp_path / "given.bas").write_text(GIVEN)
    command = [sys.executable, "-m", "emu", "web", path, "--machine", "c64", "--port", "0", "--no-open"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.terminate()


def test_the_given_file_runs_and_every_example_has_the_desktops_frames(served, visit):
    page = visit(served, EYES)
    wait_for_picture(page, Desktop(GIVEN, "c64").after(2))
    for at, program in enumerate(shelf().values(), 1):
        button(page, "Examples").click()
        page.get_by_role("button", name=re.compile(f"^{program.title}")).click()
        expect(page.locator("#keys")).to_be_focused()

        desktop = Desktop(program.path.read_bytes(), program.machine)
        machine = desktop.session.machine
        frames = [machine.picture(), *(desktop.after(machine.frame_time / SECOND) for _ in range(FRAMES))]
        until(lambda at=at: page.evaluate(f"runs[{at}]?.frames >= {FRAMES}"), program.title)
        # The page asks for several frames at once when it is behind, and sees only the last.
        seen = {picture for frame, picture in page.evaluate(f"runs[{at}].pictures") if frame <= FRAMES}
        assert len(seen) > 1, program.title
        assert seen <= {checksum(picture.codes) for picture in frames}, program.title
