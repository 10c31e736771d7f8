"""The Plus/4's keys, for the front ends."""

from emu.machines.cbm import petscii
from emu.machines.keys import Keys
from emu.machines.plus4.hardware.switches import SWITCHES
from emu.machines.plus4.layout import LAYOUT


def _for_character(character: str) -> tuple[str, ...]:
    try:
        (code,) = petscii.encode_keys(character)
    except ValueError:
        return ()
    return LAYOUT.keys_for(code)


KEYS = Keys(
    names=SWITCHES,
    modifiers=frozenset({"shift", "ctrl", "commodore"}),
    stop=("stop",),
    for_character=_for_character,
    host={
        "backspace": ("delete",),
        "insert": ("shift", "delete"),
        "f4": ("help",),
        "alt": ("commodore",),
        "right ctrl": ("ctrl",),
    },
    help={
        "F8": "RUN/STOP",
        "Left Alt": "Commodore key",
        "F4": "HELP",
        "Shift+F1-F4": "f4 to f7",
        "Backspace": "DEL",
        "Insert": "INST",
        "Shift+Home": "CLEAR",
    },
    joysticks_type=True,
)
