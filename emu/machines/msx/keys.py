"""The MSX's keys, for the front ends."""

from emu.machines.keys import Keys
from emu.machines.msx import layout

KEYS = Keys(
    names=frozenset([*layout.NAMES, *layout.SWITCHES]),
    modifiers=frozenset({"shift", "ctrl", "graph", "code"}),
    stop=("ctrl", "stop"),
    for_character=layout.keys_for,
    host={"end": ("select",), "alt": ("graph",), "right ctrl": ("code",)},
    help={
        "F8": "CTRL-STOP",
        "Shift+F8": "STOP (pause)",
        "Left Alt": "GRAPH",
        "Right Ctrl": "CODE",
        "End": "SELECT",
        "Shift+F1-F5": "F6 to F10",
        "Shift+Home": "CLS",
    },
)
