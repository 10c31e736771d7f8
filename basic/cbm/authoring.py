"""What Commodore's BASICs share, as the tools see them."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Any

from basic.authoring.dialect import POSITION, Dialect, four_operators
from basic.cbm.numbers import floats, maths
from basic.cbm.numbers.arithmetic import UNTIMED, Arithmetic
from basic.cbm.numbers.conversions import Conversions
from basic.cbm.syntax import CbmSyntax
from basic.cbm.tokens import PI, SHIFTED
from basic.core.words import ADDRESS, BYTE, INTEGER

LONGEST_STORED = 250  # with its link, its number and its zero, a line must be within an index's reach
TYPED_PI = 0xDE  # the editor stores it as PI

# Within quotes these are shown and not obeyed, and every model has keys for them: colours, reverse, cursor.
CONTROLS = b"\x05\x1c\x1e\x1f\x90\x9c\x9e\x9f\x12\x92\x11\x91\x1d\x9d\x13\x93"
TYPABLE = frozenset([*CONTROLS, *range(0x20, 0x60), *range(0xA0, 0xE0), PI]) - {ord('"'), TYPED_PI}

LIMITS = {"MID$": {1: POSITION}, "sys": {0: (ADDRESS,)}}
BASIC_7_WORDS = "SLEEP|PLAY|TEMPO|SPRITE|MOVSPR|WINDOW|BANK|FAST|SLOW|BEGIN|BEND"
FOREIGN = {
    rf"({BASIC_7_WORDS})\b[^=]*$": "this is the C128's BASIC 7.0",
    r"CLS *$": "a Commodore clears its screen with PRINT CHR$(147)",
}


def _abbreviations(syntax: CbmSyntax, stored: bytes) -> Iterator[bytes]:
    keyword = syntax.table.get(stored[0], "").encode()
    if keyword == b"PRINT":
        yield b"?"
    for length in range(1, len(keyword) - 1):
        if keyword[length : length + 1].isalpha():
            yield keyword[:length] + bytes([keyword[length] | SHIFTED])


def commodore(syntax: CbmSyntax, conversions: Conversions, **particular: Any) -> Dialect:
    return Dialect(
        syntax=syntax,
        abbreviations=partial(_abbreviations, syntax),
        longest_stored=LONGEST_STORED,
        typable=TYPABLE,
        narrowers={BYTE: conversions.byte, INTEGER: conversions.integer, ADDRESS: floats.to_address},
        arithmetic=UNTIMED,
        operators={**four_operators(Arithmetic), "^": maths.power},
        integer_counters=False,
        zero_is_implied=True,
        has_multicolour=True,
        **particular,
    )
