"""The international keyboard: where each key is on the matrix, and what is printed on it."""

from __future__ import annotations

import unicodedata

from emu.machines.msx.charset import GLYPHS

ROWS = 11

# A key's number is eight times its row, plus its column.
NAMES = (
    *"0123456789-=\\[];'`,./",
    "dead",
    *"abcdefghijklmnopqrstuvwxyz",
    *("shift", "ctrl", "graph", "caps", "code", "f1", "f2", "f3"),
    *("f4", "f5", "esc", "tab", "stop", "backspace", "select", "return"),
    *("space", "home", "insert", "delete", "left", "up", "down", "right"),
    *("pad*", "pad+", "pad/"),  # these three give no character on an MSX1
    *(f"pad{legend}" for legend in "0123456789-,."),
)
NUMBERS = {name: number for number, name in enumerate(NAMES)}

# The joysticks' switches, each with its port and its pin.
SWITCHES = {
    f"joy{port + 1}-{name}": (port, 1 << pin)
    for port in range(2)
    for pin, name in enumerate(("up", "down", "left", "right", "fire", "fire2"))
}

FUNCTION_KEYS = ("f1", "f2", "f3", "f4", "f5")

# The keys that mean the same whatever is held with them.
FIXED_CODES = {
    "backspace": 0x08,
    "tab": 0x09,
    "return": 0x0D,
    "insert": 0x12,
    "select": 0x18,
    "esc": 0x1B,
    "right": 0x1C,
    "left": 0x1D,
    "up": 0x1E,
    "down": 0x1F,
    "space": 0x20,
    "delete": 0x7F,
    **{f"pad{legend}": ord(legend) for legend in "0123456789-,."},
}
HOME, CLS = 0x0B, 0x0C

# The first 48 keys under each set of modifiers. A space is a key that gives nothing.
LEGENDS: dict[tuple[str, ...], str] = {
    (): "0123456789-=\\[];'`,./ abcdefghijklmnopqrstuvwxyz",
    ("shift",): ')!@#$%^&*(_+|{}:"~<>? ABCDEFGHIJKLMNOPQRSTUVWXYZ',
    ("graph",): "○¼½¾∩‰⌠√∞•─±╲☺♪♠♣∽≤≥╱ ▬┴◇▞🭭├┼┤▄▎▌▊♂┘▆█🮘┌🮛┬▂└🭬╳┐☼",
    ("shift", "graph"): "◙ ²ⁿ  ⌡  ◘🮯≡│☻♫♦♥≈«»÷ ■ ·▚🭯▗⟊▖▀🮊▐🮇♀▘🮂🮖🮙⌐🮚 🮅▝🭮∙¬°",
    ("code",): "δƒ‡§¢ÿαßτç∈Θ ∅ωũĳσåªº äùìïîöüãíæĩõµñóúâôëûéòêèáà",
    ("shift", "code"): "Δ¡₧¶£¥  ΓÇ   ΦΩŨĲΣÅ ¿ Ä    ÖÜÃ ÆĨÕ Ñ π    É     ",
}
CHARACTER_KEYS = len(LEGENDS[()])

# What the dead key gives: alone, with Shift, with Code, and with both.
_ACCENTS = (
    "\N{COMBINING GRAVE ACCENT}",
    "\N{COMBINING ACUTE ACCENT}",
    "\N{COMBINING CIRCUMFLEX ACCENT}",
    "\N{COMBINING DIAERESIS}",
)


def capital(character: str) -> str:
    """As Caps gives it: a Latin letter's capital, which loses its accent if the MSX has no such one."""
    upper = character.upper()
    if len(upper) == 1 and unicodedata.name(upper, "").startswith("LATIN"):
        for candidate in upper, unicodedata.normalize("NFD", upper)[0]:
            if candidate in GLYPHS:
                return candidate
    return character


def accented(character: str, accent: int) -> str:
    """The character after the dead key, whose accents count from 1."""
    if character not in "aeiouyAEIOUY" or accent > len(_ACCENTS):
        return character
    small = unicodedata.normalize("NFC", character.lower() + _ACCENTS[accent - 1])
    if small not in GLYPHS:
        return character
    return capital(small) if character.isupper() else small


def keys_for(character: str) -> tuple[str, ...]:
    """The keys to hold for this character, modifiers first. Empty if there are none."""
    code = ord("\r" if character == "\n" else character)
    if code <= ord(" ") or code == FIXED_CODES["delete"]:
        return tuple(name for name, fixed in FIXED_CODES.items() if fixed == code)
    for modifiers, legends in LEGENDS.items():
        if character in legends:
            return (*modifiers, NAMES[legends.index(character)])
    return ()
