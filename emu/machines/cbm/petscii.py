"""The Commodores' character sets and Unicode.

*PETSCII* is what is typed, printed or stored in a listing. A *screen code* is what screen memory holds.
How either looks depends on the set in use: upper case with graphics, or lower and upper case.

The meanings follow Rebecca Bettencourt's mappings for the C64, C64IPRI.TXT and C64IALT.TXT.
"""

from __future__ import annotations

from string import ascii_lowercase

REVERSE = 0x80  # in a screen code
PI = 0xDE  # as typed
PI_TOKEN = 0xFF  # as stored in a program; it prints as PI does

_UPPER_CASE_SET = (
    "@ABCDEFGHIJKLMNOPQRSTUVWXYZ[£]↑←"  # 00
    " !\"#$%&'()*+,-./0123456789:;<=>?"  # 20
    "─♠🭲🭸🭷🭶🭺🭱🭴╮╰╯🭼╲╱🭽🭾•🭻♥🭰╭╳○♣🭵♦┼🮌│π◥"  # 40
    "\xa0▌▄▔▁▏▒▕🮏◤🮇├▗└┐▂┌┴┬┤▎▍🮈🮂🮃▃🭿▖▝┘▘▚"  # 60
)
_LOWER_CASE_SET = (
    "@abcdefghijklmnopqrstuvwxyz[£]↑←"  # 00
    " !\"#$%&'()*+,-./0123456789:;<=>?"  # 20
    "─ABCDEFGHIJKLMNOPQRSTUVWXYZ┼🮌│🮖🮘"  # 40
    "\xa0▌▄▔▁▏▒▕🮏🮙🮇├▗└┐▂┌┴┬┤▎▍🮈🮂🮃▃✓▖▝┘▘▚"  # 60
)

# By screen code. GLYPHS[lower_case] is the set in use.
GLYPHS = (_UPPER_CASE_SET, _LOWER_CASE_SET)

# The two codes order the same characters differently, in blocks of 32. PETSCII has two blocks of
# controls, and two that repeat the graphics; the keyboard gives the graphics at 0xA0-0xDF.
_BLOCK_SIZE = 0x20
_SCREEN_BLOCKS = (None, 0x20, 0x00, 0x40, None, 0x60, 0x40, 0x60)
_PETSCII_BLOCKS = (0x40, 0x20, 0xC0, 0xA0)
_CONTROLS = frozenset((*range(0x20), *range(0x80, 0xA0)))


def screen_code(petscii: int) -> int:
    """The screen code that a PETSCII code prints as. A control code is a ValueError."""
    block, offset = divmod(PI if petscii == PI_TOKEN else petscii, _BLOCK_SIZE)
    start = _SCREEN_BLOCKS[block]
    if start is None:
        raise ValueError(f"PETSCII {petscii} is a control code, which has no screen code")
    return start + offset


def petscii(screen_code: int) -> int:
    """The PETSCII code that the keyboard gives for a screen code, reversed or not."""
    block, offset = divmod(screen_code & ~REVERSE, _BLOCK_SIZE)
    return _PETSCII_BLOCKS[block] + offset


_KEYS = {
    # The upper-case set comes last, so that capitals are the unshifted letters.
    **{glyph: petscii(code) for glyphs in reversed(GLYPHS) for code, glyph in enumerate(glyphs)},
    **{letter: ord(letter.upper()) for letter in ascii_lowercase},
    **{chr(code): code for code in _CONTROLS},
}
_KEYS.update({"^": _KEYS["↑"], "Π": PI, "●": _KEYS["•"], "◦": _KEYS["○"]})


def encode_keys(text: str) -> bytes:
    """Turn text into keystrokes. Letters of either case are unshifted, as BASIC's keywords need.

    PETSCII's control codes pass through. What neither set has is a ValueError.
    """
    try:
        return bytes(_KEYS[character] for character in text.replace("\n", "\r"))
    except KeyError as error:
        (missing,) = error.args
        raise ValueError(f"a Commodore has no character {missing!r} (U+{ord(missing):04X})") from None


def decode(data: bytes, lower_case: bool) -> str:
    """Turn PETSCII into text as it looks in one of the two sets. Control codes pass through."""
    glyphs = GLYPHS[lower_case]
    return "".join(chr(code) if code in _CONTROLS else glyphs[screen_code(code)] for code in data)
