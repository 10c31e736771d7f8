"""The statements and functions that reach the firmware or the hardware.

Most do as the interpreter's handlers do, in less time. An argument that is out of range wraps.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Annotated

from basic.core.errors import BasicError, Fault
from basic.core.memory import set_word, signed, word
from basic.core.protocols import Machine
from basic.core.syntax import Constant
from basic.core.tasks import Progress, Task
from basic.core.words import Address, Byte, Integer, Span, Type, Vocabulary
from basic.msx import workarea as area
from basic.msx.graphics import sprites
from basic.msx.interpreter import MsxBasic
from basic.msx.protocols import Keyboard, Screen, Video
from basic.msx.statements import screen as modes
from basic.msx.vocabulary import WORDS
from basic.msx.xbasic import costs
from basic.msx.xbasic.numbers import Arithmetic

words = Vocabulary[None]()

SpriteSize = Annotated[Byte, Span(0, 3)]

SAME_RULES = {
    "poke": costs.POKE,
    "out": costs.PORT,
    "wait": costs.PORT,
    "set_time": costs.ASSIGN,
    "def_usr": costs.ASSIGN,
    "switch_trap": costs.SWITCH_TRAP,
    "beep": costs.GOSUB,
    "vpoke": costs.VPOKE,
    "set_vdp": costs.SET_VDP,
    "cls": costs.FIRMWARE_CALL,
    "key_on": costs.GOSUB,
    "key_off": costs.GOSUB,
    "locate": -costs.LOCATE_SAVING,
    "csrlin": costs.PEEK,
    "position": costs.POSITION,
    "step": costs.POSITION,
    "last_position": costs.POSITION,
    "ink": 0,
    "pset": costs.PSET,
    "preset": costs.PSET,
    "point": costs.POINT,
    "point_step": costs.POINT,
    "straight_line": costs.LINE,
    "box": costs.LINE,
    "circle_radius": 0,
    "circle": costs.CIRCLE,
    "paint": costs.LINE,
    "new_pattern": 0,
    "define_sprite": costs.DEFINE_SPRITE,
    "sprite_pattern": costs.READ_SPRITE,
    "plane": costs.PUT_SPRITE,
    "place_sprite": costs.PLACE_SPRITE,
    "colour_sprite": costs.COLOUR_SPRITE,
}
SAME_FUNCTIONS = {
    "PEEK": costs.PEEK,
    "INP": costs.PORT,
    "VPEEK": costs.VPEEK,
    "VDP": costs.VDP,
    "STRIG": costs.STRIG,
    "POS": costs.PEEK,
    "LPOS": costs.PEEK,
    **dict.fromkeys(["STICK", "PDL", "PAD"], costs.STICK),
}
words.rules |= {name: replace(WORDS.rules[name], cost=cost) for name, cost in SAME_RULES.items()}
words.functions |= {name: replace(WORDS.functions[name], cost=cost) for name, cost in SAME_FUNCTIONS.items()}


@words.rule(costs.SOUND)
def sound(basic: MsxBasic, /, register: Byte, value: Byte) -> None:
    handler = WORDS.rules["sound"]
    handler.function(*handler.parts(basic), register & 0x0F, value)


@words.rule(costs.COLOR)
def color(
    screen: Screen, ram: bytearray, /, ink: Byte | None, paper: Byte | None = None, border: Byte | None = None
) -> None:
    for address, colour in (area.FORCLR, ink), (area.BAKCLR, paper), (area.BDRCLR, border):
        if colour is not None:
            ram[address] = colour
    screen.change_colours()


@words.rule(costs.SCREEN)
def screen_(screen: Screen, ram: bytearray, /, mode: Byte | None, sprites: SpriteSize | None = None) -> None:
    """The BIOS ignores a mode that it lacks."""
    modes.screen(screen, ram, mode if mode in range(modes.MODES) else None, sprites)


@words.rule(costs.SHAPE_SPRITE)
def shape_sprite(video: Video, /, attributes: int, number: Byte) -> None:
    sprites.shape_sprite(
        video, attributes, number % (sprites.PATTERNS * sprites.PATTERN_SIZE // video.sprite_size)
    )


@words.rule(costs.INKEY)
def inkey(keyboard: Keyboard, ram: bytearray, /) -> bytes:
    key = keyboard.get_key()
    if key is None:
        return b""
    ram[area.BUF + 1] = key  # where ASC finds it again
    return bytes([key])


@words.rule(costs.TIME)
def time(machine: Machine, ram: bytearray, floats: Arithmetic, /) -> float:
    machine.polls += 1
    machine.catch_up()
    return floats.to_float(word(ram, area.JIFFY))


@dataclass
class Usr(Task[MsxBasic]):
    """Machine code that takes an integer and must give one."""

    gives = Integer
    breakable = False
    wants_key = True

    def step(self, basic: MsxBasic) -> Progress:
        progress = basic.processor.run()
        if progress is Progress.DONE and basic.ram[area.VALTYP] != Type.INTEGER.value:
            raise BasicError(Fault.TYPE_MISMATCH)
        basic.result = signed(basic.word(area.FACLO))
        return progress


@words.rule(costs.USR)
def usr(basic: MsxBasic, /, digit: Constant | None, argument: Address) -> Usr:
    set_word(basic.ram, area.FACLO, argument)
    basic.ram[area.VALTYP] = Type.INTEGER.value
    address = basic.word(area.USRTAB + 2 * (digit.value % 10 if digit else 0))
    basic.processor.start(address, a=Type.INTEGER.value, de=address, hl=area.DAC)
    return Usr()
