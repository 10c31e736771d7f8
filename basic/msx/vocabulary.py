"""All of the dialect's statements and functions."""

from basic.core.words import Vocabulary
from basic.msx.files import binary, directory, programs, records, sequential
from basic.msx.graphics import draw, sprites
from basic.msx.graphics import statements as graphics
from basic.msx.sound import statements as sound
from basic.msx.statements import (
    control,
    editing,
    events,
    hardware,
    keyboard,
    maths,
    printing,
    screen,
    storage,
    strings,
)
from basic.statements.vocabulary import SHARED

WORDS = Vocabulary.join(
    SHARED,
    binary.words,
    directory.words,
    programs.words,
    records.words,
    sequential.words,
    draw.words,
    sprites.words,
    graphics.words,
    sound.words,
    control.words,
    editing.words,
    events.words,
    hardware.words,
    keyboard.words,
    maths.words,
    printing.words,
    screen.words,
    storage.words,
    strings.words,
)
