"""PLAY's macro language: reads each voice's string into its queue, for as long as there is room."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial

from basic.core.clock import Clock
from basic.core.errors import BasicError, Fault, UnsupportedError
from basic.core.tasks import Progress, Task
from basic.msx.interpreter import MsxBasic
from basic.msx.macro import Macro
from basic.msx.sound import costs
from basic.msx.sound.voice import (
    FIRST_SETTING,
    IDBYT0,
    SEMITONES,
    SETTINGS_END,
    SHORTEST_LENGTH,
    Voice,
    checked,
    tone_period,
)

MOST_SUBSTRINGS = 20_000  # in one turn, which cannot be interrupted
END = b"\xff"  # in a queue, after the last note of a statement
ROOM_FOR_A_NOTE = 8  # the longest packet, and END
HIGHEST_NOTE = 96

NOTES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
ACCIDENTALS = {"#": +1, "+": +1, "-": -1}

# Each with the value that it takes when no number follows.
SETTINGS: dict[str, tuple[Callable[[Voice, int], None], int]] = {
    "L": (Voice.set_length, 4),
    "M": (Voice.set_envelope, 255),
    "O": (Voice.set_octave, 4),
    "S": (Voice.set_shape, 1),
    "T": (Voice.set_tempo, 120),
    "V": (Voice.set_volume, 8),
}
USUAL_REST = 4  # whatever L says
NOTE_ZERO_LENGTH = ord("N")  # for N0 the firmware takes the command's own letter as the length

# A note and the settings before it, if they hold no variable
_match_note = re.compile(rb" *(?:[LMOSTV][^A-Z=]*+)*+[A-GNR][^A-Z=]*+(?!=)", re.IGNORECASE).match


@dataclass
class Score(Task[MsxBasic]):
    """One PLAY statement. The music starts when each voice has had a turn, and it ends once all is queued."""

    parts: list[Macro | None]  # None for a voice that has been read to its end
    started: bool = False

    def step(self, basic: MsxBasic) -> Progress:
        music = basic.music
        basic.machine.catch_up()
        for number, part in enumerate(self.parts):
            if part and music.room(number) >= (ROOM_FOR_A_NOTE if part.text else len(END)):
                basic.clock.now += costs.PLAY_VOICE
                if _fill_queue(basic, part, number):
                    music.put(number, END)
                    self.parts[number] = None
        if not self.started:
            self.started = True
            music.start(1)
        return Progress.BLOCKED if any(self.parts) else Progress.DONE


def _fill_queue(basic: MsxBasic, macro: Macro, number: int) -> bool:
    """One voice's turn. True if its string is finished.

    If the queue fills with the last note of an X string, the firmware loses all that follows it.
    """
    music, ram, substrings = basic.music, basic.ram, 0
    block = music.block(number)
    settings = slice(block + FIRST_SETTING, block + SETTINGS_END)
    while True:
        found = _match_note(macro.text, macro.at)
        if found and (note := _read_note(found[0], bytes(ram[settings]), ram[IDBYT0])):
            packet, ram[settings], cost = note
            music.put(number, packet)
            basic.clock.now += cost
            macro.at = found.end()
        elif command := macro.command(basic):
            if command == "X" and (substrings := substrings + 1) > MOST_SUBSTRINGS:
                raise UnsupportedError("PLAY has run too many X strings without a note")
            Reader(macro, Voice(ram, block, partial(music.put, number)), basic.clock, basic).obey(command)
        else:
            return True
        if music.room(number) < ROOM_FOR_A_NOTE:
            return not macro.peek()


@lru_cache(maxsize=2048)
def _read_note(text: bytes, settings: bytes, region: int) -> tuple[bytes, bytearray, int] | None:
    """A tune has few different notes. Gives its packet, the new settings and the cost; None if it fails."""
    ram, packet, macro, clock = bytearray(0x100), bytearray(), Macro(text), Clock()
    ram[FIRST_SETTING:SETTINGS_END], ram[IDBYT0] = settings, region
    if macro.first_mistake(Reader(macro, Voice(ram, 0, packet.extend), clock).obey) is not None:
        return None
    return bytes(packet), ram[FIRST_SETTING:SETTINGS_END], clock.now


def mistake(text: bytes) -> int | None:
    """For checking a program without running it: where PLAY would refuse this string."""
    macro, voice = Macro(text), Voice(bytearray(0x100), 0, len)
    for change, usual in SETTINGS.values():
        change(voice, usual)
    return macro.first_mistake(Reader(macro, voice, Clock()).obey)


class Reader:
    def __init__(self, macro: Macro, voice: Voice, clock: Clock, basic: MsxBasic | None = None) -> None:
        self.macro = macro
        self.voice = voice
        self.clock = clock
        self.basic = basic

    def obey(self, command: str) -> None:
        if command in SETTINGS:
            change, usual = SETTINGS[command]
            change(self.voice, self._argument(usual))
        elif command != "X":
            self._note(command)
            self.clock.now += costs.PLAY_NOTE
            return
        self.clock.now += costs.PLAY_SETTING

    def _note(self, command: str) -> None:
        macro, voice = self.macro, self.voice
        if command in NOTES:
            accidental = ACCIDENTALS[macro.take()] if macro.peek() in ACCIDENTALS else 0
            period = tone_period(voice.octave, (NOTES[command] + accidental) % SEMITONES)
            length = self._length()
        elif command == "R":
            period, length = 0, checked(self._argument(USUAL_REST), 1, SHORTEST_LENGTH)
        elif command != "N":
            raise BasicError(Fault.ILLEGAL_QUANTITY)
        elif note := checked(self._argument(-1), 0, HIGHEST_NOTE):
            period, length = tone_period(note // SEMITONES + 1, note % SEMITONES), self._length()
        else:
            period, length = 0, NOTE_ZERO_LENGTH
        voice.queue(period, self._dotted(voice.frames(length, self.clock)))

    def _argument(self, usual: int) -> int:
        """Anything but a letter starts a number, which is zero if it turns out to have no digits."""
        following = self.macro.peek()
        return usual if not following or "A" <= following <= "Z" else self._number()

    def _length(self) -> int:
        """A note's own length cannot have a sign or be a variable."""
        following = self.macro.peek()
        length = self._number() if "0" <= following <= "9" or following == ";" else 0
        return checked(length, 0, SHORTEST_LENGTH) or self.voice.length

    def _number(self) -> int:
        macro = self.macro
        negative = False
        while macro.peek() in ("+", "-"):
            negative ^= macro.take() == "-"
        if not macro.peek():
            raise BasicError(Fault.ILLEGAL_QUANTITY)
        variable, start = macro.peek() == "=", macro.at
        number = macro.number(self.basic) or 0
        self.clock.now += costs.PLAY_VARIABLE if variable else costs.PLAY_DIGIT * (macro.at - start)
        if not variable and macro.peek() == ";":
            macro.take()
        return (-number if negative else number) & 0xFFFF

    def _dotted(self, frames: int) -> int:
        """Each dot adds half as much as the one before, rounded up."""
        added = frames
        while self.macro.peek() == ".":
            self.macro.take()
            added, odd = divmod(added, 2)
            frames += added + odd
        return frames
