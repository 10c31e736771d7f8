"""The names in braces by which text listings give Commodore characters: {clr}, {CBM-a}, {$a0}, {Q}, {down*5}.

The names are petcat's and CBM prg Studio's. The Plus/4 has other colours than the C64 on some codes, so a
few names mean different codes to different tools, and the machine and the rest of the listing say which.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from string import ascii_lowercase

SHIFT = 0x80
CONTROL = 0x1F
MOST_REPEATS = 255

# petcat's names for BASIC 3.5. These are the ones that are written.
_PETCAT = {
    "stop": 0x03, "wht": 0x05, "dish": 0x08, "ensh": 0x09, "return": 0x0D, "swlc": 0x0E, "down": 0x11,
    "rvon": 0x12, "home": 0x13, "del": 0x14, "esc": 0x1B, "red": 0x1C, "rght": 0x1D, "grn": 0x1E,
    "blu": 0x1F, "orng": 0x81, "flon": 0x82, "flof": 0x84, "f1": 0x85, "f3": 0x86, "f5": 0x87, "f7": 0x88,
    "f2": 0x89, "f4": 0x8A, "f6": 0x8B, "help": 0x8C, "sret": 0x8D, "swuc": 0x8E, "blk": 0x90, "up": 0x91,
    "rvof": 0x92, "clr": 0x93, "inst": 0x94, "brn": 0x95, "lred": 0x96, "pink": 0x97, "blgn": 0x98,
    "lblu": 0x99, "lgrn": 0x9B, "pur": 0x9C, "left": 0x9D, "yel": 0x9E, "cyn": 0x9F,
}  # fmt: skip

# CBM prg Studio's, which are the C64's whatever the machine
_STUDIO = {
    "white": 0x05, "return": 0x0D, "down": 0x11, "reverseon": 0x12, "home": 0x13, "delete": 0x14,
    "red": 0x1C, "right": 0x1D, "green": 0x1E, "blue": 0x1F, "orange": 0x81, "black": 0x90, "up": 0x91,
    "reverseoff": 0x92, "clear": 0x93, "insert": 0x94, "brown": 0x95, "pink": 0x96, "darkgray": 0x97,
    "gray": 0x98, "lightgreen": 0x99, "lightblue": 0x9A, "lightgray": 0x9B, "purple": 0x9C, "left": 0x9D,
    "yellow": 0x9E, "cyan": 0x9F,
}  # fmt: skip

_PETCAT_FOR_C64 = {"gry1": 0x97, "gry2": 0x98, "lgrn": 0x99, "lblu": 0x9A, "gry3": 0x9B}

_OTHERS = {
    "lowercase": 0x0E, "rvson": 0x12, "dblu": 0x1F, "space": 0x20, "pound": 0x5C, "arrowleft": 0x5F,
    "flashon": 0x82, "flashoff": 0x84, "f8": 0x8C, "shiftreturn": 0x8D, "uppercase": 0x8E, "rvsoff": 0x92,
    "cls": 0x93, "lightred": 0x96, "gray1": 0x97, "gray2": 0x98, "gray3": 0x9B, "pi": 0xFF,
    "rvs": 0x12, "off": 0x92, "spaces": 0x20, "arrowup": 0x5E, "uparrow": 0x5E, "leftarrow": 0x5F,
    "backarrow": 0x5F, "mediumgray": 0x98, "up/lolockon": 0x08, "up/lolockoff": 0x09, "\\n": 0x0D,
}  # fmt: skip

# The graphics, by the keys that give them
_WITH_COMMODORE = dict(zip("kit@g+m£", range(0xA1, 0xA9), strict=True))
_WITH_COMMODORE |= dict(zip("nqdzspaerwhjlyuo", range(0xAA, 0xBA), strict=True))
_WITH_COMMODORE |= dict(zip("fcxvb", range(0xBB, 0xC0), strict=True)) | {"-": 0xDC, "^": 0xDE, "*": 0xDF}
_WITH_SHIFT = {letter: ord(letter.upper()) | SHIFT for letter in ascii_lowercase}
_WITH_SHIFT |= {" ": 0xA0, "£": 0xA9, "@": 0xBA, "*": 0xC0, "+": 0xDB, "-": 0xDD, "^": 0xDE}
_WITH_CONTROL = {letter: ord(letter) & CONTROL for letter in ascii_lowercase}
# The colours and reverse video, on the keys from 1 on
_WITH_CONTROL |= dict(zip("1234567890", b"\x90\x05\x1c\x9f\x9c\x1e\x1f\x9e\x12\x92", strict=True))
_WITH_COMMODORE |= dict(zip("12345678", b"\x81\x95\x96\x97\x98\x99\x9a\x9b", strict=True))
_CHORDS = {"cbm": _WITH_COMMODORE, "cm": _WITH_COMMODORE, "shift": _WITH_SHIFT, "sh": _WITH_SHIFT}
_CHORDS |= {"ctrl": _WITH_CONTROL, "ct": _WITH_CONTROL}
_KEYS = {"space": " ", "pound": "£", "asterisk": "*"}

_WRITTEN = {code: f"CBM-{key.upper()}" for key, code in _WITH_COMMODORE.items() if key not in "£^12345678"}
_WRITTEN |= {_WITH_SHIFT[key]: f"SHIFT-{key}" for key in "@*+-"}

_SHORT_WORDS = {
    r"^(?:lt|lig)\b": "light", r"^dk\b": "dark", r"^med\b": "medium", r"^(?:cursor|crsr)": "", "grey": "gray",
    r"^rvrs": "rvs", r"[ .]": "",
}  # fmt: skip
_NUMBER = re.compile(r"\$[0-9a-f]{1,2}|[0-9]{1,3}")
_CHORD = re.compile(rf"({'|'.join(_CHORDS)})[- ](.+)")
_COUNT_AFTER = re.compile(r"(?P<name>.+?) *[*:] *(?P<count>[0-9]{1,3})")
_COUNT_BEFORE = re.compile(r"(?P<count>[0-9]{1,3}) *(?P<name>[a-z$].*)")


@cache
def names(ted_colours: bool) -> dict[int, str]:
    """The escapes that are written, by code."""
    controls = _PETCAT
    if not ted_colours:
        controls = {name: code for name, code in _PETCAT.items() if name not in ("flon", "flof")}
        controls |= _PETCAT_FOR_C64 | {"f8": _OTHERS["f8"]}
    written = {code: name for name, code in controls.items()} | _WRITTEN
    return {code: f"{{{name}}}" for code, name in written.items()}


def by_number(code: int) -> str:
    return f"{{${code:02x}}}"


def is_number(escape: str) -> bool:
    return bool(_NUMBER.fullmatch(_counted(escape)[0]))


def _counted(escape: str) -> tuple[str, int]:
    escape = escape.strip().lower()
    found = _COUNT_AFTER.fullmatch(escape) or _COUNT_BEFORE.fullmatch(escape)
    return (found["name"], int(found["count"])) if found else (escape, 1)


def _plain(name: str) -> str:
    """Magazines and tools shorten the same few words."""
    for pattern, word in _SHORT_WORDS.items():
        name = re.sub(pattern, word, name)
    return name


class Escapes:
    """The meaning of each name, in a listing that uses these."""

    def __init__(self, used: Iterable[str], ted_colours: bool) -> None:
        found = {_plain(_counted(escape)[0]) for escape in used}
        self._codes = _OTHERS | _STUDIO | _PETCAT_FOR_C64 | _PETCAT
        if not ted_colours:
            self._codes |= _PETCAT_FOR_C64 | {"pink": _STUDIO["pink"]}
        elif found & (_PETCAT_FOR_C64.keys() - _PETCAT.keys()):
            self._codes |= _PETCAT_FOR_C64
        elif "dblu" in found:  # petcat lists 0x1F as that, and then has {blu} for the darker blue
            self._codes["blu"] = 0x9A
        elif found & (_STUDIO.keys() - _PETCAT.keys()) and not found & (_PETCAT.keys() - _STUDIO.keys()):
            self._codes |= _STUDIO

    def __getitem__(self, escape: str) -> bytes:
        """The codes for what stands between the braces. An unknown name is a ValueError."""
        name, count = _counted(escape)
        code = self._code(name)
        if code is None:
            near = get_close_matches(_plain(name[:30]), self._codes, 1)
            advice = f": did you mean {{{near[0]}}}?" if near else ""
            raise ValueError(f"{{{escape[:30]}}} is not the name of a character{advice}")
        if not 0 < code <= 0xFF or count > MOST_REPEATS:
            raise ValueError(f"{{{escape[:30]}}} is not a character that a BASIC line can hold")
        return bytes([code]) * count

    def __contains__(self, escape: str) -> bool:
        return bool(self._code(_counted(escape)[0]))

    def _code(self, name: str) -> int | None:
        if _NUMBER.fullmatch(name):
            return int(name[1:], 16) if name.startswith("$") else int(name)
        if (chord := _CHORD.fullmatch(name)) and _plain(name) not in self._codes:
            return _CHORDS[chord[1]].get(_KEYS.get(chord[2], chord[2]))
        return self._codes.get(_plain(name)) or (_WITH_SHIFT.get(name) if name.isalpha() else None)
