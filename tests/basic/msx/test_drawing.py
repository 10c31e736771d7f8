"""Slow drawing on the MSX is seen to happen, and ends the same however it is watched."""

import pytest

from emu import Computer

COLOUR_TABLE, TABLE_SIZE = 0x2000, 0x1800
BLANK = 0x04

SLOW = {
    "line": "LINE(0,0)-(255,191),8",
    "box": "LINE(0,0)-(255,191),8,BF",
    "circle": "CIRCLE(128,96),90,8",
    "paint": "LINE(0,9)-(255,9),8,BF:PAINT(9,0),8",
    "draw": 'DRAW"C8R255D191L255U191F191"',
}


def about_to_draw(statement):
    """A computer in SCREEN 2 that has just been given the key that it was waiting for."""
    computer = Computer("msx")
    computer.type(f"10 CLEAR 999:SCREEN 2:A$=INPUT$(1):{statement}\r20 GOTO 20\rRUN\r")
    computer.run(2)
    computer.type(" ")
    return computer


def cells_drawn(computer):
    return TABLE_SIZE - computer.vpeek(COLOUR_TABLE, TABLE_SIZE).count(BLANK)


@pytest.mark.parametrize("statement", SLOW.values(), ids=SLOW)
def test_the_picture_grows(statement):
    computer = about_to_draw(statement)
    seen = []
    for _ in range(100):
        computer.run(0.02)
        seen.append(cells_drawn(computer))
    assert seen == sorted(seen)
    assert len(set(seen)) > 4


@pytest.mark.parametrize("statement", SLOW.values(), ids=SLOW)
def test_watching_changes_nothing(statement):
    watched, unwatched = (about_to_draw(f"{statement}:POKE &HD000,TIME") for _ in range(2))
    for _ in range(400):
        watched.run(0.005)
    unwatched.run(2)
    assert watched.vpeek(0, 0x4000) == unwatched.vpeek(0, 0x4000)
    assert watched.peek(0xD000, 1) == unwatched.peek(0xD000, 1)


def test_ctrl_stop_ends_a_long_paint():
    computer = about_to_draw("PAINT(9,9),8")
    computer.run(1)
    computer.press("ctrl")
    computer.press("stop")
    computer.run(0.2)
    computer.release("stop")
    computer.release("ctrl")
    assert computer.run_until_idle(1)


def test_a_draw_that_would_take_days_leaves_the_host_running():
    computer = about_to_draw(
        'DIM A$(9):A$(0)="RL":FOR I=1 TO 9:X$="XA$("+STR$(I-1)+");":A$(I)=X$+X$+X$+X$+X$+X$:NEXT:DRAW A$(9)'
    )
    assert not computer.run_until_idle(5)


@pytest.mark.parametrize(
    "commands",
    ["C8U12R10E5F5D12L20G3H3", "S9A1NU5BR2M+7,-3NL9", "C3R9D9C5L9U9", "R9D9R=I;U3L3", "L99U3R3", "R9D9Z"],
)
def test_a_run_of_moves_ends_the_same_drawn_at_once_or_move_by_move(commands):
    """Short slices leave no time for a whole run. Repeating it has its pixels merged into cells."""
    ends = []
    for seconds in 0.002, 8:
        computer = Computer("msx")
        computer.type(f'10 ONERRORGOTO30:SCREEN2:FORI=0TO39:PSET(30+I*3,90),IAND15:DRAW"{commands}":NEXT\r')
        computer.type("20 T=TIME:A$=INPUT$(1)\r30 RESUMENEXT\rRUN\r")
        for _ in range(round(8 / seconds)):
            computer.run(seconds)
        ends.append((computer.vpeek(0, 0x4000), computer.peek(0xFCB3, 11), computer.variables["T"]))
    assert ends[0] == ends[1]
