"""CHAR: text at a place, on whichever screen is showing."""

from __future__ import annotations

from functools import cache
from typing import Annotated

from basic.cbm.statements.mistakes import expect_more
from basic.cbm.v35.graphics import costs
from basic.cbm.v35.graphics.arguments import graphics_area
from basic.cbm.v35.graphics.pen import canvas_of
from basic.cbm.v35.graphics.workarea import COLSEL
from basic.cbm.v35.protocols import (
    COLUMNS,
    FOREGROUND,
    ROWS,
    TEXT,
    TedBasic,
)
from basic.core.costs import Costs
from basic.core.words import Byte, Span, Vocabulary

words = Vocabulary[Costs]()

Column = Annotated[Byte, Span(0, COLUMNS - 1)]
Row = Annotated[Byte, Span(0, ROWS - 1)]

_LONGEST = 128  # the firmware takes any greater length for a negative one, and draws nothing


@words.rule(costs.CHAR, before=expect_more)
def char(
    basic: TedBasic, /, source: None, column: Column, row: Row, text: bytes, reverse: Byte | None = None
) -> None:
    if basic.graphics.mode != TEXT:
        graphics_area(basic.ram)
        if len(text) <= _LONGEST:
            _draw_text(basic, column, row, text, bool((reverse or 0) & 1))
    else:
        basic.clock.now += costs.CHAR_TEXT + len(text) * costs.CHAR_PRINTED
        basic.machine.plot(column, row)
        basic.machine.write(text)


def _draw_text(basic: TedBasic, column: int, row: int, text: bytes, reverse: bool) -> None:
    graphics, source = basic.graphics, basic.ram[COLSEL]
    end = max(row + 1, ROWS - 1) * COLUMNS  # text runs on into any row but the last
    with canvas_of(basic) as canvas:
        multicolour = canvas.depth > 1
        canvas.ink = graphics.colour(source or FOREGROUND if multicolour else min(source, FOREGROUND))
        style = _style(canvas.depth, source, reverse)
        for cell, code in zip(range(row * COLUMNS + column, end), text, strict=False):
            # Control codes get no special treatment: bit 6 is dropped, and bit 7 takes its place.
            canvas.write_cell(cell, graphics.glyph(code & 0x3F | code >> 1 & 0x40).translate(style))
            basic.clock.now += costs.CHAR_DRAWN_MULTICOLOUR if multicolour else costs.CHAR_DRAWN


@cache
def _style(depth: int, source: int, reverse: bool) -> bytes:
    """What each byte of the font becomes. Multicolour has room for only every other bit of it."""
    lines = range(255, -1, -1) if reverse else range(256)
    if depth == 1:
        return bytes(lines)
    ink, paper = (source, 0) if source else (3, 1) if reverse else (1, 2)
    return bytes((line >> 1 & 0x55) * ink | (~line >> 1 & 0x55) * paper for line in lines)
