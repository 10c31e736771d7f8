"""The I/O ports: the VDP, the PSG with the joysticks, and the PPI with the slots, keys, motor and click.

Left out: the ghost keys that appear when several are held, and paddles, touch pads and mice.
"""

from __future__ import annotations

from emu.chips import ay8910 as ay
from emu.machines.machine import Machine
from emu.machines.msx import layout
from emu.machines.msx.hardware.audio import Audio
from emu.machines.msx.hardware.display import Display
from emu.machines.msx.hardware.slots import NOTHING, Slots

VDP_DATA = 0x98
VDP_CONTROL = 0x99
PSG_ADDRESS = 0xA0
PSG_WRITE = 0xA1
PSG_READ = 0xA2
PSG_PORTS = range(PSG_ADDRESS, PSG_ADDRESS + 4)  # a read does not tell them apart
PPI_SLOTS = 0xA8
PPI_KEYS = 0xA9
PPI_OUTPUTS = 0xAA
PPI_CONTROL = 0xAB

# PPI_OUTPUTS.
KEY_ROW = 0x0F
MOTOR_OFF = 0x10
CAPS_OFF = 0x40
CLICK = 0x80

_SETS_MODE = 0x80  # in PPI_CONTROL; without it the byte sets or clears one of the outputs
_PPI_MODE = _SETS_MODE | 0x02  # as the BIOS sets it: only the keys are an input

# The PSG's port A has the chosen joystick's pins, and port B does the choosing.
_TAPE_INPUT = 0x80
_SECOND_JOYSTICK = 0x40
PINS = 0x3F

ALL_UP = b"\xff" * layout.ROWS  # a key that is down pulls its bit low


def key_place(key: str) -> tuple[int, int]:
    """Its row of the matrix, and its bit."""
    row, column = divmod(layout.NUMBERS[key], 8)
    return row, 1 << column


class Board:
    def __init__(self, machine: Machine, slots: Slots) -> None:
        self.machine = machine
        self.clock = machine.clock
        self.slots = slots
        self.display = Display(machine.clock, machine.setup.ntsc)
        self.audio = Audio(machine)
        self.outputs = MOTOR_OFF | CAPS_OFF
        self.matrix = bytearray(ALL_UP)
        self.joysticks = [0, 0]  # the switches that are closed

    def switch(self, key: str, down: bool) -> None:
        if key in layout.SWITCHES:
            port, pin = layout.SWITCHES[key]
            self.joysticks[port] = self.joysticks[port] & ~pin | pin * down
        else:
            row, bit = key_place(key)
            self.matrix[row] = (self.matrix[row] | bit) ^ bit * down

    def is_down(self, key: str) -> bool:
        row, bit = key_place(key)
        return not self.matrix[row] & bit

    def read(self, port: int) -> int:
        if port == VDP_DATA:
            return self.display.vdp.read_data()
        if port == VDP_CONTROL:
            return self.display.vdp.read_status()
        if port in PSG_PORTS:
            return self._read_psg()
        if port == PPI_SLOTS:
            return self.slots.selected
        if port == PPI_KEYS:
            row = self.outputs & KEY_ROW
            return self.matrix[row] if row < layout.ROWS else NOTHING
        if port == PPI_CONTROL:
            return _PPI_MODE
        return self.outputs if port == PPI_OUTPUTS else NOTHING

    def write(self, port: int, value: int) -> None:
        if port == VDP_DATA:
            self.display.vdp.write_data(value)
        elif port == VDP_CONTROL:
            self.display.write_control(value)
        elif port == PSG_ADDRESS:
            self.audio.latch = value & 0x0F
        elif port == PSG_WRITE:
            self.audio.write(self.clock.time, self.audio.latch, value)
        elif port == PPI_SLOTS:
            self.slots.select(value)
        elif port == PPI_OUTPUTS:
            self._set_outputs(value)
        elif port == PPI_CONTROL and not value & _SETS_MODE:
            self.set_output(1 << (value >> 1 & 7), bool(value & 1))

    def set_output(self, bit: int, high: bool) -> None:
        self._set_outputs(self.outputs | bit if high else self.outputs & ~bit)

    def _set_outputs(self, value: int) -> None:
        if (value ^ self.outputs) & CLICK:
            self.audio.set_click(self.clock.time, bool(value & CLICK))
        self.outputs = value

    def _read_psg(self) -> int:
        psg = self.audio.psg
        if self.audio.latch != ay.PORT_A:
            return psg.read(self.audio.latch)
        second = bool(psg.read(ay.PORT_B) & _SECOND_JOYSTICK)
        self.machine.joysticks_read |= 2 << second
        return _TAPE_INPUT | PINS & ~self.joysticks[second]
