"""Reading the two joystick ports, and the cursor keys and space bar as a third joystick."""

from __future__ import annotations

from emu.machines.machine import Machine
from emu.machines.msx import layout
from emu.machines.msx.firmware import costs
from emu.machines.msx.hardware.board import PINS, Board

UP, DOWN, LEFT, RIGHT, FIRE, FIRE_2 = (1 << pin for pin in range(6))

_CURSOR_ROW = layout.NUMBERS["space"] // 8
_CURSOR_KEYS = {"up": UP, "down": DOWN, "left": LEFT, "right": RIGHT, "space": FIRE}
_CURSOR_SWITCHES = tuple(
    sum(switch for key, switch in _CURSOR_KEYS.items() if not row >> layout.NUMBERS[key] % 8 & 1)
    for row in range(256)
)

_COMPASS = ((8, 1, 2), (7, 0, 3), (6, 5, 4))
_DIRECTIONS = tuple(  # opposite switches cancel
    _COMPASS[1 + bool(closed & DOWN) - bool(closed & UP)][1 + bool(closed & RIGHT) - bool(closed & LEFT)]
    for closed in range(PINS + 1)
)

# By STRIG's number: the joystick, where 0 is the keyboard, and its switch.
TRIGGERS = ((0, FIRE), (1, FIRE), (2, FIRE), (1, FIRE_2), (2, FIRE_2))


class Joysticks:
    def __init__(self, machine: Machine, board: Board) -> None:
        self.machine = machine
        self.clock = machine.clock
        self.matrix = board.matrix
        self.ports = board.joysticks

    def closed(self, number: int) -> int:
        return self.ports[number != 1] if number else _CURSOR_SWITCHES[self.matrix[_CURSOR_ROW]]

    def stick(self, number: int) -> int:
        """GTSTCK"""
        self.machine.polls += 1
        self.clock.now += costs.STICK + costs.STICK_PORT * bool(number)
        self.machine.joysticks_read |= 1 << min(number, 2)
        return _DIRECTIONS[self.closed(number)]

    def trigger(self, number: int) -> bool:
        """GTTRIG"""
        self.machine.polls += 1
        self.clock.now += costs.STICK + costs.TRIGGER_PORT * bool(number)
        joystick, switch = TRIGGERS[min(number, len(TRIGGERS) - 1)]
        self.machine.joysticks_read |= 1 << joystick
        return bool(self.closed(joystick) & switch)

    def paddle(self, number: int) -> int:
        """GTPDL times a pulse on one pin. An open switch is a pulse that never ends."""
        pin, port = divmod(number - 1 & 0xFF, 2)
        if self.ports[port] >> pin & 1:
            self.clock.now += costs.STICK
            return 0
        self.clock.now += costs.PADDLE
        return 0xFF

    def pad(self, number: int) -> int:
        """GTPAD. The pad's button is on the pin of a joystick's right switch."""
        port, question = divmod(number, 4)
        self.clock.now += costs.STICK
        return 0xFF if question == 3 and self.ports[port > 0] & RIGHT else 0
