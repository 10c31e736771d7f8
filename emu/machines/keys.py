"""A machine's keys, as the front ends need to know them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass

# The host's keys that are known by name. The rest are known by the character that they type.
HOST_KEYS = (
    *("return", "space", "esc", "tab", "backspace", "insert", "delete", "home", "end"),
    *("up", "down", "left", "right", "f1", "f2", "f3", "f4", "f5", "stop"),
    *("shift", "ctrl", "right ctrl", "alt"),
)


@dataclass(frozen=True)
class Keys:
    names: frozenset[str]  # of the keys and the joystick switches ("joy1-up")
    modifiers: frozenset[str]
    stop: tuple[str, ...]  # what to hold to stop a program
    for_character: Callable[[str], tuple[str, ...]]  # what to hold to type it, modifiers first
    host: Mapping[str, tuple[str, ...]]  # for those of HOST_KEYS that it has no key of the same name for
    help: Mapping[str, str]  # the host's keys that need explaining, and what they are here
    joysticks: tuple[int, ...] = (1, 2)  # its ports, the one that games prefer first
    joysticks_type: bool = False  # their switches share wires with the keys

    def for_host_key(self, name: str) -> tuple[str, ...]:
        """What to hold for one of HOST_KEYS. Empty if the machine has nothing like it."""
        return self.host.get(name, (name,) if name in self.names else ())
