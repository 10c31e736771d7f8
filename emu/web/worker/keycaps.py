"""A machine's keys, laid out for a touch screen."""

from __future__ import annotations

import re
import string

from emu.machines.keys import Keys
from emu.web.worker.service import Data

# A machine's other signs go where SIGNS is, and its other named keys where NAMED is.
SIGNS, NAMED = "SIGNS", "NAMED"
ROWS = (
    (NAMED,),
    (SIGNS,),
    (*"1234567890",),
    (*"qwertyuiop",),
    (*"asdfghjkl", "return"),
    ("shift", *"zxcvbnm", "backspace"),
    ("ctrl", "alt", "space", "left", "down", "up", "right"),
)
LONGEST_ROW = 11

DIRECTIONS = "up", "left", "down", "right"
STEERING_SETS = "wasd", "ijkl", "qoap"  # in that order

LEGENDS = {
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
    "return": "↵",
    "backspace": "⌫",
    "arrow-left": "⇐",  # these two type a character
    "arrow-up": "⇑",
    "restore": "RSTR",
    "pound": "£",
    "commodore": "C=",
    "insert": "INS",
    "delete": "DEL",
    "select": "SEL",
}
_LEFT_OUT = re.compile(r"joy\d-.*|pad.|right-shift")  # joystick switches, and second copies


def cap(keys: Keys, held: tuple[str, ...], legend: str = "") -> Data:
    """A button that holds these keys, with the last one's legend unless it is given another."""
    shifted = (sign for sign in string.punctuation if keys.for_character(sign) == ("shift", *held))
    return {
        "keys": list(held),
        "legend": legend or LEGENDS.get(held[-1], held[-1].upper()),
        "shifted": next(shifted, ""),
        "modifier": held[-1] in keys.modifiers,
    }


def steering(caps: list[Data]) -> dict[str, str]:
    """For a game that reads these keys, the letter for each direction. None if it takes the cursor keys."""
    names = {each["keys"][-1] for each in caps}
    sets = (dict(zip(DIRECTIONS, letters, strict=True)) for letters in STEERING_SETS)
    found = next((each for each in sets if {each["left"], each["right"]} <= names), {})
    return {way: letter for way, letter in found.items() if letter in names and names.isdisjoint(DIRECTIONS)}


def on_the_keyboard(keys: Keys) -> list[str]:
    return sorted(name for name in keys.names if not _LEFT_OUT.fullmatch(name))


def keyboard(keys: Keys) -> list[list[Data]]:
    placed = {keys.for_host_key(name) for row in ROWS for name in row}
    rest = [name for name in on_the_keyboard(keys) if (name,) not in placed]
    signs = [name for name in rest if len(LEGENDS.get(name, name)) == 1]
    fills = {(SIGNS,): signs, (NAMED,): [name for name in rest if name not in signs]}
    rows = [part for row in ROWS for part in (_split(fills[row]) if row in fills else [row])]
    return [
        [cap(keys, held, LEGENDS.get(name, "")) for name in row if (held := _held(keys, name))]
        for row in rows
    ]


def _held(keys: Keys, name: str) -> tuple[str, ...]:
    return (name,) if name in keys.names else keys.for_host_key(name)


def _split(names: list[str]) -> list[tuple[str, ...]]:
    """Into as few rows as will fit, of about the same length."""
    count = -(-len(names) // LONGEST_ROW)
    return [tuple(names[len(names) * at // count : len(names) * (at + 1) // count]) for at in range(count)]
