"""What an onlooker sees of slow drawing. The finished pictures are conformance cases."""

import time

import numpy as np
import pytest

from emu import Computer


def drawing(line):
    """A machine that has just been told to draw on a clear bitmap."""
    computer = Computer("plus4")
    computer.type("GRAPHIC 1,1\r")
    assert computer.run_until_idle(5)
    computer.type(line + "\r")
    return computer


def ink(computer):
    return int(np.count_nonzero(computer.frame() == 0))


@pytest.mark.parametrize(
    "line",
    [
        "DRAW 1,0,0 TO 319,199",
        "BOX 1,10,10,300,190",
        "BOX 1,10,10,40,40,30,1",
        "CIRCLE 1,160,100,90",
        "BOX 1,0,0,30,30:PAINT 1,9,9",
        "BOX 1,0,0,30,30:SSHAPE A$,0,0,30,30:GSHAPE A$,99,99,1",
    ],
)
def test_drawing_is_seen_to_happen(line):
    computer = drawing(line)
    seen = []
    while not computer.run_until_idle(0.02):
        seen.append(ink(computer))
    assert seen == sorted(seen)
    assert len(set(seen)) > 5


def test_watching_does_not_change_the_picture():
    line = "CIRCLE 1,50,50,20:BOX 1,45,45,55,55,30,1:PAINT 1,50,35:SSHAPE A$,30,30,60,60:GSHAPE A$,9,9,4"
    watched, alone = drawing(line.replace(" ", "")), drawing(line.replace(" ", ""))
    while not watched.run_until_idle(0.003):
        pass
    assert alone.run_until_idle(60)
    assert watched.peek(0x1800, 0x2800) == alone.peek(0x1800, 0x2800)


@pytest.mark.parametrize(
    "line",
    ["CIRCLE 1,160,100,90,,0,65535", 'GSHAPE "HELLO",0,0', "BOX 1,0,0,30000,30000,10,1"],
)
def test_endless_drawing_leaves_the_host_free(line):
    computer = drawing(line)
    start = time.process_time()
    assert not computer.run_until_idle(60)
    assert time.process_time() - start < 10
