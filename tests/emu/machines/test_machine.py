"""No program can hang the host or end it in a traceback, whatever it does to the firmware's variables."""

import faulthandler
import sys
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from basic.core.clock import SECOND, Clock
from emu import Computer, models

HOST_SECONDS = 120  # after which a run counts as hung

# Whatever a dialect lacks is a syntax error, which is worth trying too.
STATEMENTS = (
    *("A=A+1", 'A$=A$+"X":B$=A$', "DIM Q(50)", "PRINT A;A$;FRE(0)", "PRINT CHR$(147);CHR$(20);CHR$(148);"),
    *("FOR I=1 TO 30:PRINT I;TAB(30):NEXT", "GOSUB 90", "READ A", "RESTORE", "DEF FNA(X)=X+1:A=FNA(1)"),
    *("INPUT A$", "GET A$", "LIST", "CLR", "CLEAR", "NEW", "RUN", "CONT", "STOP", "GOTO 10", "A=RND(1)+TI"),
    *("GRAPHIC 1,1:DRAW 1,9,9 TO 50,50", "GRAPHIC CLR", "SOUND 1,9,3", "TRAP 10", "SCREEN 2", 'PLAY "CD"'),
    *('OPEN 1,3:PRINT#1,"A":GET#1,A$', 'SAVE "A",8', "RENUMBER"),
)


class ForwardClock(Clock):
    """A negative cost could keep a slice from ever ending. Only the machines may put the clock back."""

    def __setattr__(self, name, value):
        if name == "now" and value < getattr(self, "now", 0):
            assert sys._getframe(1).f_code.co_name in ("go_back_for_request", "switch_mode", "switch_on")
        super().__setattr__(name, value)


def switched_on(name):
    with mock.patch("emu.machines.machine.Clock", ForwardClock):
        return Computer(name)


def addresses(machine):
    """The system variables lie outside BASIC's own memory. Those by its pointers matter most."""
    basic = machine.basic
    pointers = [each for each in basic.pointers if isinstance(each, int)]
    near = st.builds(int.__add__, st.sampled_from(pointers), st.integers(0, 3))
    start, end = basic.word(basic.pointers.txttab), basic.word(basic.pointers.memsiz)
    if basic.pointers.txttab > end:
        return near | st.integers(end, 0xFFFF)
    return near | st.integers(0, 0xFF) | st.integers(0, min(start, 0x800))


@pytest.mark.parametrize("name", models.NAMES)
@settings(max_examples=40, deadline=None, derandomize=True, database=None)
@given(data=st.data())
def test_random_pokes_neither_hang_nor_crash(name, data):
    computer = switched_on(name)
    poke = st.builds("POKE {},{}".format, addresses(computer._machine), st.integers(0, 255))
    lines = data.draw(st.lists(poke | poke | st.sampled_from(STATEMENTS), min_size=4, max_size=16))
    program = "".join(f"{number} {line}\n" for number, line in enumerate(lines, 10))
    computer.type(program + "90 RETURN:DATA 1\nRUN\n" + "\n".join(lines) + "\n")
    before = computer._machine.time
    faulthandler.dump_traceback_later(HOST_SECONDS, exit=True, file=2)
    try:
        computer.run(4)
        computer.text(), computer.frame(), computer.snapshot()
    finally:
        faulthandler.cancel_dump_traceback_later()
    assert computer._machine.time == before + 4 * SECOND
    assert len(computer._machine.ram) == 0x10000


@pytest.mark.parametrize("name", models.NAMES)
def test_time_passes_even_if_the_processor_uses_none(name):
    computer = Computer(name)
    computer._machine.execute = lambda: False
    computer.run(1)
    assert computer._machine.clock.time >= computer._machine.time > SECOND


def test_a_bitmap_with_the_strings_above_the_end_of_memory():
    computer = switched_on("plus4")
    computer.type('10 POKE 56,128:GRAPHIC 1,1:GRAPHIC 0:PRINT "ON"\nRUN\n')
    assert computer.run_until_idle(3)
    assert computer.text().endswith("ON\n\nREADY.")
