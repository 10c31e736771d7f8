"""The international and the Japanese MSX character sets, and Unicode.

A *video code* is what the name table holds. A *character code* is what is typed, printed or stored in
a listing. They are the same from 0x20 up. Below that the character codes are controls, so the graphics
there are written as a pair: 0x01, then the video code plus 0x40.

The meanings follow Rebecca Bettencourt's mapping, MSXVID.TXT, and for katakana JIS X 0201. The other
national sets are left out.
"""

from __future__ import annotations

import re
import unicodedata
from functools import cache

GRAPHIC_PREFIX = 0x01
GRAPHIC_OFFSET = 0x40

# By video code.
GLYPHS = (
    " ☺☻♥♦♣♠•◘○◙♂♀♪♫☼⟊┴┬┤├┼│─┌┐└┘╳╱╲🮯"  # 00
    " !\"#$%&'()*+,-./0123456789:;<=>?"  # 20
    "@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_"  # 40
    "`abcdefghijklmnopqrstuvwxyz{|}~⌂"  # 60
    "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒ"  # 80
    "áíóúñÑªº¿⌐¬½¼¡«»ÃãĨĩÕõŨũĲĳ¾∽◇‰¶§"  # A0
    "▂▚▆🮂▬🮅▎▞▊🮇🮊🮙🮘🭭🭯🭬🭮🮚🮛▘▗▝▖🮖Δ‡ω█▄▌▐▀"  # C0
    "αßΓπΣσµτΦΘΩδ∞∅∈∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■ "  # E0
)
JAPANESE_GLYPHS = (
    " 月火水木金土日年円時分秒百千万π┴┬┤├┼│─┌┐└┘╳大中小"  # 00
    " !\"#$%&'()*+,-./0123456789:;<=>?"  # 20
    "@ABCDEFGHIJKLMNOPQRSTUVWXYZ[¥]^_"  # 40
    "`abcdefghijklmnopqrstuvwxyz{|}~ "  # 60
    "♠♥♣♦○●をぁぃぅぇぉゃゅょっ あいうえおかきくけこさしすせそ"  # 80
    " 。「」、・ヲァィゥェォャュョッーアイウエオカキクケコサシスセソ"  # A0
    "タチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワン゛゜"  # C0
    "たちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわん  "  # E0
)

_FIRST_PRINTABLE = 0x20
_DELETE = 0x7F
_CONTROL_PICTURES = 0x2400

# These are blank on the screen, but text must tell them from a space. A no-break space would not do:
# listings copied from web pages are full of them.
_CURSOR = {b"\xff": "▮"}
_JAPANESE_BLANKS = {b"\x90": "\N{EN SPACE}", b"\xa0": "\N{EM SPACE}", b"\xfe": "\N{FIGURE SPACE}"}

_OTHER_SPELLINGS = {"⌂": "\x7f", "␡": "\x7f", "\N{GREEK SMALL LETTER MU}": "\N{MICRO SIGN}", "Π": "π"}
_OTHER_SPELLINGS |= {chr(_CONTROL_PICTURES + code): chr(code) for code in range(1, _FIRST_PRINTABLE)}
# A voiced kana is two characters on the MSX, and a Japanese keyboard has no backslash but the yen sign.
_JAPANESE_SPELLINGS = {"\u3099": "゛", "\u309a": "゜", "\\": "¥", "‾": "~"}

# The pair for video code 0 has no character of its own, so it stays two.
_PAIR_OR_BYTE = re.compile(rb"\x01[\x41-\x5f]|.", re.DOTALL)


@cache
def _characters(japanese: bool) -> dict[bytes, str]:
    glyphs = JAPANESE_GLYPHS if japanese else GLYPHS
    graphics = range(1, _FIRST_PRINTABLE)
    return {
        **{bytes([code]): glyph for code, glyph in enumerate(glyphs)},
        **{bytes([code]): chr(code) for code in (*range(_FIRST_PRINTABLE), _DELETE)},
        **{bytes([GRAPHIC_PREFIX, code + GRAPHIC_OFFSET]): glyphs[code] for code in graphics},
        **_CURSOR,
        **(_JAPANESE_BLANKS if japanese else {}),
    }


@cache
def _codes(japanese: bool) -> dict[str, bytes]:
    codes = {character: codes for codes, character in _characters(japanese).items()}
    spellings = _OTHER_SPELLINGS | (_JAPANESE_SPELLINGS if japanese else {})
    return codes | {other: codes[usual] for other, usual in spellings.items() if usual in codes}


def encode(text: str, japanese: bool = False) -> bytes:
    """Turn text into character codes. ASCII controls pass through; what the MSX lacks is a ValueError."""
    codes, encoded = _codes(japanese), bytearray()
    for character in unicodedata.normalize("NFC", text):
        # Japanese text has letters and kana in two widths.
        parts = unicodedata.normalize("NFKD", character) if japanese and character not in codes else character
        if not all(part in codes for part in parts):
            machine = "a Japanese MSX" if japanese else "the MSX"
            raise ValueError(f"{machine} has no character {character!r} (U+{ord(character):04X})")
        encoded += b"".join(codes[part] for part in parts)
    return bytes(encoded)


def decode(data: bytes, japanese: bool = False) -> str:
    """Turn character codes into text, such that `encode` gives the same bytes back."""
    characters = _characters(japanese)
    return "".join(characters[codes] for codes in _PAIR_OR_BYTE.findall(bytes(data)))


def encode_keys(text: str) -> bytes:
    """A line end is RETURN."""
    return encode(text.replace("\r\n", "\r").replace("\n", "\r"))
