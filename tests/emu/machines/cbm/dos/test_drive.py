"""The drive against cases that were recorded on a real 1541."""

from pathlib import Path

import pytest

from basic.core.storage import File, Kind
from emu import Computer
from emu.media import d64
from tests.conformance import cases

CASES = list(cases.read([Path(__file__).with_name("1541.json")]))
FIRST_TYPE, LOCKED = 0x16602, 0x40  # in the directory


def with_a_locked_file():
    image = bytearray(
        d64.FORMAT.holding(*(File(name, b"X\r", Kind.SEQUENTIAL) for name in (b"LOCKED", b"LOOSE")))
    )
    image[FIRST_TYPE] |= LOCKED
    return image


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_case(case, tmp_path):
    (image := tmp_path / "disk.d64").write_bytes(with_a_locked_file() if "/locked" in case["name"] else b"")
    assert cases.check(Computer("c64", disk=image), case) is None
