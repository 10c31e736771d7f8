"""Which screen is showing, and the memory for it: GRAPHIC, SCNCLR and RGR."""

from __future__ import annotations

from typing import Annotated

from basic.cbm.numbers.floats import Number
from basic.cbm.statements.mistakes import expect_more
from basic.cbm.v35.graphics import costs
from basic.cbm.v35.graphics.arguments import Switch
from basic.cbm.v35.graphics.pen import depth_of, move_cursor
from basic.cbm.v35.graphics.workarea import SCXMAX, SCYMAX
from basic.cbm.v35.protocols import (
    BITMAP,
    COLUMNS,
    MULTICOLOUR,
    ROWS,
    SPLIT,
    TEXT,
    Graphics,
    TedBasic,
)
from basic.cbm.v35.relocation import move_program
from basic.cbm.v35.workarea import MVDFLG, RAM_START
from basic.cbm.workarea import FRETOP, MEMSIZ, STREND, TXTTAB
from basic.core.costs import Costs
from basic.core.errors import BasicError, Fault
from basic.core.memory import set_word
from basic.core.words import Byte, Span, Vocabulary

words = Vocabulary[Costs]()

MODES = (TEXT, BITMAP, BITMAP | SPLIT, BITMAP | MULTICOLOUR, BITMAP | MULTICOLOUR | SPLIT)

_CLEAR_SCREEN = b"\x93"
_SPLIT_ROW = 20  # the first row of text below a split screen
_BIG_MACHINE = 0x8000  # GRAPHIC CLR takes memory that ends below this for a C16's

Mode = Annotated[Byte, Span(0, len(MODES) - 1)]


@words.rule(costs.GRAPHIC, last=True, before=expect_more)
def graphic(basic: TedBasic, /, number: Mode, clear: Switch | None = None) -> None:
    _switch(basic, MODES[number])
    if clear:
        scnclr(basic)


@words.rule(costs.GRAPHIC_CLR, last=True)
def graphic_clr(basic: TedBasic, /, clear: Switch | None = None) -> None:
    graphic(basic, TEXT, clear)
    if basic.ram[MVDFLG]:
        _release_area(basic)


@words.function("RGR", costs.RGR)
def rgr(graphics: Graphics, /, ignored: Number | bytes) -> Byte:
    mode = graphics.mode
    return (mode >> 6) + bool(mode & BITMAP)


def _switch(basic: TedBasic, mode: int) -> None:
    graphics, ram = basic.graphics, basic.ram
    if mode == graphics.mode:
        return
    basic.clock.now += costs.GRAPHIC_SWITCH
    if mode != TEXT and not ram[MVDFLG]:
        graphics.mode = mode  # which stays if there is no room
        _claim_area(basic)
    graphics.show(mode)
    ram[SCXMAX], ram[SCYMAX] = COLUMNS // depth_of(graphics), ROWS


def _claim_area(basic: TedBasic) -> None:
    """The program moves above the bitmap. If memory ends too low for that, the strings move below it."""
    area = basic.graphics.area
    distance = area.stop - RAM_START
    basic.heap.collect()
    strend, fretop, memsiz = basic.word(STREND), basic.word(FRETOP), basic.word(MEMSIZ)
    if memsiz < area.stop:
        if strend + memsiz - fretop >= area.start:
            raise BasicError(Fault.OUT_OF_MEMORY)
        _move_strings(basic, area.start)
    else:
        if strend + distance >= fretop:
            raise BasicError(Fault.OUT_OF_MEMORY)
        basic.clock.now += costs.MOVE + max(strend - RAM_START, 0) * costs.MOVE_UP_BYTE
        move_program(basic, basic.word(TXTTAB) + distance)
    basic.ram[MVDFLG] = 0xFF


def _release_area(basic: TedBasic) -> None:
    area = basic.graphics.area
    basic.ram[MVDFLG] = 0
    if basic.word(MEMSIZ) < _BIG_MACHINE:
        _move_strings(basic, basic.machine.memory_bounds()[1])
    elif basic.word(TXTTAB) > area.stop:
        pages = max(basic.word(STREND) - area.stop >> 8, 0) + 1
        basic.clock.now += costs.MOVE + pages * costs.MOVE_DOWN_PAGE
        move_program(basic, basic.word(TXTTAB) - (area.stop - RAM_START))


def _move_strings(basic: TedBasic, memsiz: int) -> None:
    heap, variables = basic.heap, basic.variables
    owners = [owner for owner in variables.strings() if variables[owner].start >= heap.bottom]
    owners.sort(key=lambda owner: -variables[owner].start)
    texts = [basic.ram[variables[owner]] for owner in owners]
    set_word(basic.ram, MEMSIZ, memsiz)
    heap.clear()
    for owner, text in zip(owners, texts, strict=True):
        variables[owner] = heap.store(text)


@words.rule(costs.SCNCLR)
def scnclr(basic: TedBasic, /) -> None:
    mode = basic.graphics.mode
    if mode == TEXT or mode & SPLIT:
        basic.print(_CLEAR_SCREEN)
    if mode & SPLIT:
        basic.machine.plot(0, _SPLIT_ROW)
    if mode != TEXT:
        basic.graphics.clear()
        move_cursor(basic.ram, (0, 0))
