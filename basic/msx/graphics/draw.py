"""DRAW. A run of moves that holds no variable is read once, and then drawn as one figure."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

from basic.core.clock import Clock
from basic.core.costs import Costs
from basic.core.errors import BasicError
from basic.core.memory import MEMORY_SIZE, signed
from basic.core.tasks import Progress, Task
from basic.core.words import Vocabulary
from basic.msx.graphics import costs
from basic.msx.graphics.lines import draw_line, lay_lines
from basic.msx.graphics.modes import COLOURS, HEIGHT, HIGH_RESOLUTION, POINT, WIDTH, from_mode
from basic.msx.graphics.pen import Pen, Reader
from basic.msx.interpreter import MsxBasic
from basic.msx.macro import Macro
from basic.msx.protocols import Canvas, Figure, Point
from basic.msx.workarea import ATRBYT, DRWANG, DRWFLG, GRPACX, GXPOS

words = Vocabulary[Costs]()

SETTINGS = slice(DRWFLG, DRWANG + 1)  # the prefixes, the scale and the angle

_RUN = re.compile(
    rb"""\ * (?: [ACS] [^A-Z=]*+ )*  # one colour for it all
    (?: (?: [ABNS] [^A-Z=]*+ )*+ (?: [D-HLRU] | M\ *[-+] ) [^A-Z=]*+ (?!=) ){2,}  # relative moves""",
    re.VERBOSE,
)


@words.rule(costs.DRAW, before=from_mode(HIGH_RESOLUTION))
def draw(basic: MsxBasic, /, commands: bytes) -> Draw | None:
    basic.ram[DRWFLG] = 0
    macro = Macro(commands)
    return None if _advance(basic, macro, by_runs=True) else Draw(macro)


@dataclass
class Draw(Task[MsxBasic]):
    """It is a task because strings that execute one another can keep the pen going for days."""

    breakable = False

    macro: Macro

    def step(self, basic: MsxBasic) -> Progress:
        return Progress.DONE if _advance(basic, self.macro, by_runs=False) else Progress.BUSY


def _advance(basic: MsxBasic, macro: Macro, by_runs: bool) -> bool:
    """Go on until the clock is due. True if there is no more to do."""
    clock, reader = basic.clock, None
    with basic.graphics.canvas() as canvas:
        while True:
            if by_runs and (run := _run_at(macro.text, macro.at)):
                sketch = _sketch(run, *basic.ram[SETTINGS]) if canvas.size == 1 else None
                if by_runs := sketch is not None and sketch.draw(canvas):
                    macro.at += len(run)
                    macro.resume()
                    continue
            if not (letter := macro.command(basic)):
                return True
            reader = reader or Reader(macro, Pen(basic.ram, clock, partial(draw_line, canvas)), basic)
            reader.obey(letter)
            if clock.now >= clock.due:
                return False


@lru_cache(maxsize=1024)
def _run_at(text: bytes, at: int) -> bytes:
    found = _RUN.match(text.upper(), at)
    return found[0] if found else b""


def mistake(text: bytes) -> int | None:
    """For checking a program without running it: where DRAW would refuse this string."""
    macro = Macro(text)
    return macro.first_mistake(Reader(macro, Pen(bytearray(MEMORY_SIZE), Clock(), lambda *_: None)).obey)


class Sketch(NamedTuple):
    """All that a run does. Its points are counted from where the pen starts."""

    figure: Figure
    corner: Point
    last_pixel: Point
    end: Point
    colour: int  # COLOURS if it sets none
    settings: bytes
    cost: int  # without the pixels' own

    def draw(self, canvas: Canvas) -> bool:
        """False, with nothing done, unless it fits on the screen and surely ends before the clock is due."""
        figure, (left, top), (last_x, last_y), (across, down), colour, settings, cost = self
        ram, clock = canvas.ram, canvas.clock
        x, y = POINT.unpack_from(ram, GRPACX)
        if not (
            0 <= x + left <= WIDTH - figure.width
            and 0 <= y + top <= HEIGHT - figure.height
            and clock.now + cost + 2 * canvas.set_cost * len(figure.xs) < clock.due
        ):
            return False
        if colour < COLOURS:
            ram[ATRBYT] = colour
        ram[SETTINGS] = settings
        POINT.pack_into(ram, GXPOS, x + last_x, y + last_y)
        POINT.pack_into(ram, GRPACX, signed(x + across), signed(y + down))
        clock.now += cost
        canvas.place(figure, x + left, y + top)
        return True


@lru_cache(maxsize=512)
def _sketch(run: bytes, *settings: int) -> Sketch | None:
    """Obey it with a pen that only notes its lines. None if it fails or draws nothing."""
    ram, clock, macro = bytearray(MEMORY_SIZE), Clock(), Macro(run)
    ram[SETTINGS], ram[ATRBYT] = settings, COLOURS
    lines: list[tuple[Point, Point]] = []
    reader = Reader(macro, Pen(ram, clock, lambda *ends: lines.append(ends)))
    try:
        while letter := macro.command(None):
            reader.obey(letter)
    except BasicError:
        return None
    if not lines:
        return None
    figure, left, top, last_pixel, cost = lay_lines(lines)
    end = POINT.unpack_from(ram, GRPACX)
    return Sketch(figure, (left, top), last_pixel, end, ram[ATRBYT], bytes(ram[SETTINGS]), clock.now + cost)
