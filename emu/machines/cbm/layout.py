"""A keyboard's 64 keys: where each is on the matrix, and what it types."""

from __future__ import annotations

from typing import NamedTuple

NOTHING = 0xFF
NO_KEY = 64

SHIFT, COMMODORE, CONTROL = 1, 2, 4  # in SHFLAG
_MODIFIER_BITS = {"shift": SHIFT, "right-shift": SHIFT, "commodore": COMMODORE, "ctrl": CONTROL}
_MODIFIERS: tuple[tuple[str, ...], ...] = ((), ("shift",), ("commodore",), ("ctrl",))  # for each table

# What each letter types with the Commodore key.
_GRAPHICS = bytes.fromhex("b0 bf bc ac b1 bb a5 b4 a2 b5 a1 b6 a7 aa b9 af ab b2 ae a3 b8 be b3 bd b7 ad")


class Key(NamedTuple):
    name: str
    plain: int = NOTHING
    shifted: int = NOTHING
    commodore: int = NOTHING
    control: int = NOTHING


def letter(name: str) -> Key:
    code = ord(name.upper())
    return Key(name, code, code + 0x80, _GRAPHICS[code - ord("A")], code - 0x40)


def symbol(name: str, shifted: str | int, commodore: int | None = None, control: int = NOTHING) -> Key:
    code = ord(shifted) if isinstance(shifted, str) else shifted
    return Key(name, ord(name), code, commodore or code, control)


def named(name: str, plain: int, shifted: int | None = None, control: int = NOTHING) -> Key:
    return Key(name, plain, shifted or plain, shifted or plain, control)


class Layout:
    def __init__(self, *keys: Key) -> None:
        """A key's number is its place here: eight to each line of the matrix."""
        self.keys = keys
        self.numbers = {key.name: number for number, key in enumerate(keys)}
        self.modifiers = [_MODIFIER_BITS.get(key.name, 0) for key in keys] + [0]  # and for NO_KEY
        # By modifier, then by key number.
        self.tables = [bytes((*codes, NOTHING)) for codes in zip(*(key[1:] for key in keys), strict=True)]

    def keys_for(self, code: int) -> tuple[str, ...]:
        """The keys to hold, the modifier first, to type this code. Empty if there are none."""
        for modifiers, table in zip(_MODIFIERS, self.tables, strict=True):
            if code != NOTHING and code in table:
                return *modifiers, self.keys[table.index(code)].name
        return ()
