"""Moving the program and its variables while it runs, as GRAPHIC does."""

from __future__ import annotations

from dataclasses import dataclass

from basic.cbm import workarea as area
from basic.cbm.interpreter import CbmBasic
from basic.cbm.v35.workarea import ERRTXT, RAM_END, RAM_START
from basic.core.errors import BasicError, Fault
from basic.core.memory import set_word
from basic.core.program import STAGE
from basic.core.tasks import Progress, Task


@dataclass
class Moved(Task[CbmBasic]):
    """The program has moved under the statement that has just run."""

    distance: int
    breakable = False

    def step(self, basic: CbmBasic) -> Progress:
        basic.position = _shifted(basic.position, self.distance)
        basic.current = _shifted(basic.current, self.distance)
        return Progress.DONE


def move_program(basic: CbmBasic, start: int) -> None:
    """To make room for a bitmap, or to take the room back. The variables go with it.

    A user function still leads to where its formula and its parameter were, as on the real machine.
    """
    ram, variables = basic.ram, basic.variables
    old, distance = basic.program.start, start - basic.program.start
    middle, end = variables.middle + distance, variables.end + distance
    if not 0 < old <= variables.start or not 0 < start <= end <= RAM_END:  # only POKEs can do this
        raise BasicError(Fault.OUT_OF_MEMORY)
    basic.settle()
    basic.expose(variables.start, variables.end - variables.start)
    ram[start - 1 : end] = ram[old - 1 : variables.end]
    set_word(ram, area.VARTAB, variables.start + distance)
    set_word(ram, area.TXTTAB, start)
    basic.program.link()
    basic.mirror.read_tables(middle, end)
    for pointer in area.DATPTR, basic.area.oldtxt, ERRTXT:
        set_word(ram, pointer, _shifted(basic.word(pointer), distance))
    for frame in basic.stack.frames:
        frame.position = _shifted(frame.position, distance)
    basic.code.forget()
    basic.begin(Moved(distance))


def _shifted(position: int, distance: int) -> int:
    """A position in the program follows it. One in the direct statement stays."""
    return position + distance if position % STAGE >= RAM_START else position
