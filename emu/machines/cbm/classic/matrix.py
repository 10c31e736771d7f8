"""The switches of a VIC-20 or a C64: 64 keys on a matrix, and the joysticks."""

from __future__ import annotations

from emu.machines.cbm.layout import Layout

WAYS = ("up", "down", "left", "right", "fire")
UP, DOWN, LEFT, RIGHT, FIRE = (1 << bit for bit in range(len(WAYS)))
JOYSTICK_SWITCHES = {f"joy{port + 1}-{way}": (port, 1 << WAYS.index(way)) for port in (0, 1) for way in WAYS}
SHIFTED_KEYS = {"up": ("down", "right-shift"), "left": ("right", "right-shift")}  # it has two cursor keys


class Matrix:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.keys: list[str] = []  # those that are down
        self.lines = bytearray(8)  # for each line that a scan selects, a bit for each of them
        self.joysticks = bytearray(2)  # a bit for each switch that is closed

    def switch(self, name: str, down: bool) -> None:
        if name in JOYSTICK_SWITCHES:
            port, bit = JOYSTICK_SWITCHES[name]
            self.joysticks[port] = self.joysticks[port] & ~bit | bit * down
            return
        self.keys = [key for key in self.keys if key != name] + [name] * down
        numbers = {self.layout.numbers[each] for key in self.keys for each in SHIFTED_KEYS.get(key, (key,))}
        self.lines[:] = sum(1 << number for number in numbers).to_bytes(8, "little")

    def spread(self, low_lines: int, low_bits: int, driven_high: int = 0) -> tuple[int, int]:
        """What is low on each side of the matrix, when these are pulled low.

        A low wire pulls down every wire that keys join to it, however many lie between, and so three keys
        can make a fourth appear. Only a bit that is driven high is too strong for that.
        """
        before = None
        while self.keys and before != (low_lines, low_bits):
            before = low_lines, low_bits
            for line, bits in enumerate(self.lines):
                if bits and (low_lines >> line & 1 or low_bits & bits):
                    low_lines |= 1 << line
                    low_bits |= bits & ~driven_high
        return low_lines, low_bits
