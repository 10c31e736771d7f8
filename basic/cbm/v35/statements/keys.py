"""KEY: the texts of the eight function keys, which the KERNAL keeps end to end and types."""

from __future__ import annotations

import re
from itertools import accumulate, pairwise
from typing import Annotated

from basic.cbm.interpreter import CbmBasic
from basic.cbm.v35 import costs
from basic.cbm.v35.workarea import KEYBUF, PKYBUF
from basic.core.costs import Costs
from basic.core.errors import BasicError, Fault
from basic.core.words import Byte, Span, Vocabulary

words = Vocabulary[Costs]()

KEY_COUNT = 8
ROOM = 128  # for all of the texts together

Key = Annotated[Byte, Span(1, KEY_COUNT)]

# Either one character that could not be typed back between quotes, or a run of those that could.
_TERMS = re.compile(rb'([\r\x8d"\x1b])|([^\r\x8d"\x1b]+)')


def _texts(ram: bytearray) -> list[bytes]:
    bounds = accumulate(ram[KEYBUF : KEYBUF + KEY_COUNT], initial=PKYBUF)
    return [bytes(ram[start:end]) for start, end in pairwise(bounds)]


def _expression(text: bytes) -> bytes:
    terms = _TERMS.findall(text)
    return b"+".join(b"CHR$(%d)" % special[0] if special else b'"%s"' % run for special, run in terms)


@words.rule(costs.KEY)
def key_define(basic: CbmBasic, /, number: Key, text: bytes) -> None:
    ram = basic.ram
    texts = _texts(ram)
    texts[number - 1] = text
    joined = b"".join(texts)
    if len(joined) > ROOM:
        raise BasicError(Fault.OUT_OF_MEMORY)
    basic.machine.catch_up()
    ram[KEYBUF + number - 1] = len(text)
    ram[PKYBUF : PKYBUF + len(joined)] = joined


@words.rule(costs.KEY)
def key_list(basic: CbmBasic, /) -> None:
    """Each key that has a text, as the statement that would define it."""
    for number, text in enumerate(_texts(basic.ram), 1):
        if text:
            basic.print(b"KEY %d,%s\x8d" % (number, _expression(text)))
