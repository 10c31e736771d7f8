"""PLAY, SOUND and BEEP, and the function PLAY."""

from __future__ import annotations

from typing import Annotated

from basic.compiler import strings
from basic.compiler.unit import Unit, value_of
from basic.core.costs import Costs
from basic.core.errors import BasicError, Fault
from basic.core.syntax import Node
from basic.core.tasks import Progress
from basic.core.words import Byte, Integer, Span, Vocabulary
from basic.msx.interpreter import MsxBasic
from basic.msx.macro import Macro
from basic.msx.protocols import Music, Sound
from basic.msx.sound import costs
from basic.msx.sound.score import Score

words = Vocabulary[Costs]()

VOICES = 3
MIXER = 7
MIXER_CHANNELS = 0x3F
MIXER_PORTS = 0x80  # port A in and port B out: anything else could damage the machine


@words.generator
def play(unit: Unit, *parts: Node | None) -> None:
    """Each string is given up before the next is worked out, and read only after the last.

    So in PLAY A$+"C",B$+"G" the second lands on top of the first, as it does on the real machine.
    """
    places = []
    for tree in filter(None, parts):
        value = value_of(unit, tree)
        if not value.is_string:
            raise BasicError(Fault.TYPE_MISMATCH)
        places.append(unit.hold(strings.place_of(value)))
        strings.release(unit, [value])
    unit.charge(costs.PLAY)
    unit.wait(unit.call(_play, "basic", *places))


def _play(basic: MsxBasic, *places: slice) -> Score | None:
    parts = [bytes(basic.ram[place]) for place in places] + [b""] * (VOICES - len(places))
    score = Score([Macro(part) for part in parts])
    return None if score.step(basic) is Progress.DONE else score


@words.rule(costs.PLAYING)
def playing(music: Music, /, voice: Annotated[Byte, Span(0, VOICES)]) -> Integer:
    """Voice 0 is any of them."""
    voices = music.playing()
    return -bool(voices >> voice - 1 & 1 if voice else voices)


@words.rule()
def psg_register(register: Annotated[Byte, Span(0, 13)]) -> int:
    return register


@words.rule(costs.SOUND)
def sound(sound: Sound, /, register: int, value: Byte) -> None:
    sound.write(register, value & MIXER_CHANNELS | MIXER_PORTS if register == MIXER else value)


@words.rule(costs.BEEP)
def beep(sound: Sound, /) -> None:
    sound.beep()
