"""SOUND and VOL."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated

from basic.cbm.v35 import costs
from basic.cbm.v35.protocols import TedBasic, Voices
from basic.core.costs import Costs
from basic.core.tasks import Progress, Task
from basic.core.words import Address, Byte, Span, Vocabulary

words = Vocabulary[Costs]()

Voice = Annotated[Byte, Span(1, 3)]
Frequency = Annotated[Address, Span(0, 1023)]
Volume = Annotated[Byte, Span(0, 8)]


@dataclass
class Note(Task[TedBasic]):
    """Waits for the note before it."""

    voice: int
    frequency: int
    frames: int

    def step(self, basic: TedBasic) -> Progress:
        return (
            Progress.DONE if basic.voices.start(self.voice, self.frequency, self.frames) else Progress.BLOCKED
        )


@words.rule(costs.SOUND)
def sound(voices: Voices, /, voice: Voice, frequency: Frequency, frames: Address) -> Note | None:
    return None if voices.start(voice, frequency, frames) else Note(voice, frequency, frames)


@words.rule(costs.VOL)
def vol(voices: Voices, /, level: Volume) -> None:
    voices.set_volume(level)
