"""What users stored with a release still opens. Snapshots and replays are tested with their own kind."""

import shutil
from pathlib import Path

import pytest

from emu import Computer, detect
from emu.host import userdata
from tests.places import ROOT

SAMPLES = ROOT / "tests/samples"


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.ten")), ids=lambda path: path.stem)
def test_a_source_still_runs(sample):
    computer = Computer(detect(sample))
    computer.load(sample)
    computer.type("RUN\n")
    assert computer.run_until_idle(5)
    assert "SUMS 2  42" in computer.text()


def test_the_recent_files_are_still_read(monkeypatch):
    monkeypatch.chdir(SAMPLES)
    userdata.folder().mkdir(parents=True)
    shutil.copy("1-recent.txt", userdata.folder("recent.txt"))
    assert userdata.recent_files() == [Path("1-msx.ten"), Path("1.replay")]
