"""Disk BASIC, against what a real drive's firmware did with an empty disk."""

from pathlib import Path

import pytest

from emu import Computer
from tests.conformance import cases

CASES = list(cases.read([Path(__file__).with_name("disk.json")]))


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_case(case, tmp_path):
    image = tmp_path / "empty.dsk"
    image.touch()
    assert cases.check(Computer("msx", disk=image, disk_basic=True), case) is None
