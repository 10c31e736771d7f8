"""The key matrix and the joysticks. Left out: the phantom key that three real ones can make."""

from __future__ import annotations

from emu.machines.plus4.layout import LAYOUT

ALL_LINES, NO_LINES = 0x00, 0xFF  # a line is selected by a zero
_LAST_LINE = 7

# A joystick is selected like a line of the matrix, but by the TED's latch. Its switches are numbered
# as the keys of that line, which is why the scan takes them for keys.
_JOYSTICK_LINES = {1: 2, 2: 1}
_FIRE = {1: 6, 2: 7}
_JOYSTICK_SWITCHES = {
    f"joy{port}-{name}": 8 * line + bit
    for port, line in _JOYSTICK_LINES.items()
    for name, bit in {"up": 0, "down": 1, "left": 2, "right": 3, "fire": _FIRE[port]}.items()
}
_UP, _DOWN, _LEFT, _RIGHT = 1, 2, 4, 8
_COMPASS = (_UP, _UP | _RIGHT, _RIGHT, _DOWN | _RIGHT, _DOWN, _DOWN | _LEFT, _LEFT, _UP | _LEFT)
_DIRECTIONS = {switches: number for number, switches in enumerate(_COMPASS, 1)}

SWITCHES = frozenset(LAYOUT.numbers) | frozenset(_JOYSTICK_SWITCHES)


def _selected(switches: int, select: int) -> int:
    """The closed switches on the selected lines, all on the same eight wires."""
    wires = 0
    for line in range(8):
        if not select >> line & 1:
            wires |= switches >> 8 * line & 0xFF
    return wires


class Switches:
    def __init__(self) -> None:
        self.keys = 0  # a bit for each that is down, by its number
        self.sticks = 0
        self.select = ALL_LINES  # the port at $FD30

    def switch(self, name: str, down: bool) -> None:
        if (number := LAYOUT.numbers.get(name)) is not None:
            self.keys = self.keys & ~(1 << number) | down << number
        elif (number := _JOYSTICK_SWITCHES.get(name)) is not None:
            self.sticks = self.sticks & ~(1 << number) | down << number
        else:
            raise ValueError(f"the Plus/4 has no key called {name!r}")

    def is_down(self, name: str) -> bool:
        return bool(self.keys >> LAYOUT.numbers[name] & 1)

    def is_alone_on_last_line(self, name: str) -> bool:
        return self.keys >> 8 * _LAST_LINE == 1 << LAYOUT.numbers[name] % 8

    def latch(self, value: int) -> int:
        """What the TED's keyboard register holds once this has been written to it."""
        return 0xFF ^ (_selected(self.keys, self.select) | _selected(self.sticks, value))

    def joystick(self, port: int) -> int:
        switches = self.sticks >> 8 * _JOYSTICK_LINES[port]
        return _DIRECTIONS.get(switches & 0x0F, 0) | (switches >> _FIRE[port] & 1) << 7


def joysticks_selected(latch: int) -> int:
    """A bit for each port, by its number. A scan of all the lines at once is not meant for them."""
    return sum(1 << port for port, line in _JOYSTICK_LINES.items() if latch and not latch >> line & 1)
