"""The keys that the VIC-20 and the C64 share. Each machine wires them to the matrix in its own order."""

from __future__ import annotations

from string import ascii_lowercase

from emu.machines.cbm import petscii
from emu.machines.cbm.classic.matrix import SHIFTED_KEYS, WAYS
from emu.machines.cbm.layout import Key, Layout, letter, named, symbol
from emu.machines.keys import Keys

# With what the C64 makes of them. The VIC-20 has fewer codes for Commodore and Ctrl.
KEYS = (
    *map(letter, ascii_lowercase),
    *(symbol("1", "!", 0x81, 0x90), symbol("2", '"', 0x95, 0x05), symbol("3", "#", 0x96, 0x1C)),
    *(symbol("4", "$", 0x97, 0x9F), symbol("5", "%", 0x98, 0x9C), symbol("6", "&", 0x99, 0x1E)),
    *(symbol("7", "'", 0x9A, 0x1F), symbol("8", "(", 0x9B, 0x9E), symbol("9", ")", control=0x12)),
    *(symbol("0", "0", control=0x92), symbol("+", 0xDB, 0xA6), symbol("-", 0xDD, 0xDC)),
    *(symbol("@", 0xBA, 0xA4, 0x00), symbol("*", 0xC0, 0xDF), symbol("=", "=", control=0x1F)),
    *(symbol(":", "[", control=0x1B), symbol(";", "]", control=0x1D)),
    *(symbol(",", "<"), symbol(".", ">"), symbol("/", "?"), Key("pound", 0x5C, 0xA9, 0xA8, 0x1C)),
    *(named("arrow-up", 0x5E, 0xDE, 0x1E), named("arrow-left", 0x5F, control=0x06)),
    *(named("space", 0x20, 0xA0), named("return", 0x0D, 0x8D), named("delete", 0x14, 0x94)),
    *(named("home", 0x13, 0x93), named("stop", 0x03, 0x83)),
    *(named("right", 0x1D, 0x9D), named("down", 0x11, 0x91)),
    *(named("f1", 0x85, 0x89), named("f3", 0x86, 0x8A), named("f5", 0x87, 0x8B), named("f7", 0x88, 0x8C)),
    *map(Key, ("shift", "right-shift", "commodore", "ctrl")),
)


def in_order(names: str) -> list[Key]:
    by_name = {key.name: key for key in KEYS}
    return [by_name[name] for name in names.split()]


def for_front_ends(layout: Layout, joysticks: tuple[int, ...]) -> Keys:
    def for_character(character: str) -> tuple[str, ...]:
        try:
            (code,) = petscii.encode_keys(character)
        except ValueError:
            return ()
        return layout.keys_for(code)

    switches = (f"joy{port}-{way}" for port in joysticks for way in WAYS)
    return Keys(
        names=frozenset((*layout.numbers, *SHIFTED_KEYS, "restore", *switches)),
        modifiers=frozenset({"shift", "right-shift", "ctrl", "commodore"}),
        stop=("stop",),
        for_character=for_character,
        host={
            "f2": ("f3",),
            "f3": ("f5",),
            "f4": ("f7",),
            "f5": (),
            "backspace": ("delete",),
            "insert": ("shift", "delete"),
            "esc": ("stop",),
            "end": ("restore",),
            "alt": ("commodore",),
            "tab": ("ctrl",),
            "right ctrl": ("ctrl",),
        },
        help={
            "Esc, F8": "RUN/STOP",
            "End": "RESTORE",
            "Left Alt": "Commodore key",
            "F1-F4": "f1, f3, f5, f7",
            "Shift+F1-F4": "f2, f4, f6, f8",
            "Backspace": "DEL",
            "Insert": "INST",
            "Shift+Home": "CLR",
        },
        joysticks=joysticks,
        joysticks_type=True,
    )
