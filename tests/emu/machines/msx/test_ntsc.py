"""Pace on an NTSC machine, against timings recorded from its firmware."""

from pathlib import Path

import pytest

from emu import Computer
from tests.conformance import cases

CASES = list(cases.read([Path(__file__).with_name("ntsc.json")]))


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_case(case):
    assert cases.check(Computer("msx", ntsc=True), case) is None


@pytest.mark.parametrize(("ntsc", "line", "ratio"), [(True, "", 1.013), (False, "VDP(1)=208", 0.938)])
def test_interrupts_slow_basic_as_much_as_they_really_do(ntsc, line, ratio):
    """A single case cannot show it, because each is allowed to be a tenth out."""

    def seconds(ntsc, line):
        computer = Computer("msx", ntsc=ntsc)
        computer.type(f"{line}:FOR I=1 TO 20000:NEXT:VDP(1)=240\r")
        computer.run_until_idle(60)
        return computer.seconds

    assert seconds(ntsc, line) / seconds(False, "") == pytest.approx(ratio, abs=0.001)
