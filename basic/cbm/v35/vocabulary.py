"""All of BASIC 3.5's statements and functions."""

from basic.cbm.v35.graphics import arguments, box, char, circle, colours, draw, modes, paint, shapes
from basic.cbm.v35.statements import control, disk, editing, keyboard, keys, monitor, printing, sound, strings
from basic.cbm.vocabulary import COMMODORE
from basic.core.words import Vocabulary

_GRAPHICS = arguments, box, char, circle, colours, draw, modes, paint, shapes
_OTHERS = control, disk, editing, keyboard, keys, monitor, printing, sound, strings
WORDS = Vocabulary.join(COMMODORE, *(module.words for module in (*_GRAPHICS, *_OTHERS)))
