"""The VIC-II as the CPU sees it: 47 registers at $D000, the beam's position, collisions and interrupts.

Nothing ticks. A read looks back over the lines that the beam has passed since the last look, and so does
a write, before it changes anything. Time is in microseconds since power-on, which is the start of raster
line 0. A line's collisions count once the beam has finished it.

Left out: the light pen, and the cycles that the chip takes from the CPU, which the machine looks after.
A collision register that has not been read for `_WATCHED_FRAMES` is brought up to date only every
`_UNWATCHED_STEP` frames, so the next read can miss a shorter touch that happened meanwhile.
"""

from __future__ import annotations

from bisect import bisect_left
from copy import copy

from emu.chips.standard import Standard
from emu.chips.vic2 import collisions
from emu.chips.vic2 import registers as reg

_WATCHED_FRAMES = 250
_UNWATCHED_STEP = 8

_COLLISION_IRQS = {
    reg.SPRITE_COLLISION: reg.SPRITE_COLLISION_IRQ,
    reg.BACKGROUND_COLLISION: reg.BACKGROUND_COLLISION_IRQ,
}
_COLLISIONS = tuple(_COLLISION_IRQS)
_READ_ONLY = (reg.LIGHT_PEN_X, reg.LIGHT_PEN_Y, *_COLLISIONS)
_READ_AS_ONE = {
    reg.CONTROL_2: 0xC0,
    reg.MEMORY_POINTERS: 0x01,
    reg.INTERRUPT_REQUEST: 0x70,
    reg.INTERRUPT_ENABLE: 0xF0,
    **dict.fromkeys(range(reg.BORDER, reg.FIRST_UNUSED), 0xF0),
    **dict.fromkeys(range(reg.FIRST_UNUSED, reg.REGISTER_COUNT), 0xFF),
}


class Vic2:
    """`memory` gives the 16 KB bank and the colour RAM. It is called only when pixels must be compared."""

    def __init__(self, memory: collisions.Memory, standard: Standard) -> None:
        self.memory = memory
        self.standard = standard
        self.registers = bytearray(reg.REGISTER_COUNT)
        # Lines, counted from power-on. The last two have one for each collision register.
        self.compared = 0  # up to which the raster's request is in `registers`
        self.checked = [0, 0]  # up to which its collisions are
        self.watched = [0, 0]  # until which it is kept exact

    def read(self, register: int, time: int) -> int:
        if register in _COLLISIONS:
            return self._take_collisions(register, self.standard.line_at(time))
        if register == reg.RASTER:
            return self.raster_line(time) & 0xFF
        if register == reg.CONTROL_1:
            return self.registers[register] & ~reg.RASTER_HIGH | self.raster_line(time) >> 1 & reg.RASTER_HIGH
        if register == reg.INTERRUPT_REQUEST:
            self._watch_both(self.standard.line_at(time))
            pending = reg.IRQ if self.interrupt_pending(time) else 0
            return self.registers[register] | _READ_AS_ONE[register] | pending
        return self.registers[register] | _READ_AS_ONE.get(register, 0)

    def inspect(self, register: int, time: int) -> int:
        """What `read` would give, with none of its effects."""
        twin = copy(self)
        twin.registers, twin.checked, twin.watched = self.registers[:], self.checked[:], self.watched[:]
        return twin.read(register, time)

    def write(self, register: int, value: int, time: int) -> None:
        registers = self.registers
        if register >= reg.BORDER:
            registers[register] = value
        elif register == reg.INTERRUPT_REQUEST:
            self._settle(time)
            registers[register] &= ~value
        elif register in (reg.CONTROL_1, reg.RASTER):
            self._settle(time)
            before = self.compare_line
            registers[register] = value
            if before != self.compare_line == self.raster_line(time):
                registers[reg.INTERRUPT_REQUEST] |= reg.RASTER_IRQ
        elif register in (reg.SPRITE_ENABLE, reg.INTERRUPT_ENABLE):
            if value != registers[register]:
                self._watch_both(self.standard.line_at(time))
                registers[register] = value
        elif value != registers[register] and register not in _READ_ONLY:
            self.catch_up(time)
            registers[register] = value

    def next_change(self, register: int, time: int) -> int | None:
        """When a register that has just been read could next read differently by itself."""
        line, lines = self.standard.line_at(time), self.standard.lines
        if register in _COLLISIONS:
            wait = self._collision_wait(register, line)
        elif register == reg.CONTROL_1:  # its top bit is the raster's ninth
            wait = (256 if line % lines < 256 else lines) - line % lines
        else:
            wait = register in (reg.RASTER, reg.INTERRUPT_REQUEST)
        return self.standard.time_of_line(line + wait) if wait else None

    def raster_line(self, time: int) -> int:
        return self.standard.line_at(time) % self.standard.lines

    # Interrupts

    @property
    def compare_line(self) -> int:
        return (self.registers[reg.CONTROL_1] & reg.RASTER_HIGH) << 1 | self.registers[reg.RASTER]

    def interrupt_pending(self, time: int) -> bool:
        self._settle(time)
        return bool(self.registers[reg.INTERRUPT_REQUEST] & self.registers[reg.INTERRUPT_ENABLE])

    def next_interrupt(self, time: int) -> int | None:
        """When an enabled source next makes a request after `time`, if registers and memory stay the same."""
        if not (enabled := self.registers[reg.INTERRUPT_ENABLE]):
            return None
        line = self.standard.line_at(time)
        waits = [self._raster_wait(line) if enabled & reg.RASTER_IRQ else 0]
        for register, source in _COLLISION_IRQS.items():
            if enabled & source:
                self._check(register, line)
                waits.append(self._collision_wait(register, line))
        wait = min(filter(None, waits), default=0)
        return self.standard.time_of_line(line + wait) if wait else None

    def _raster_wait(self, line: int) -> int:
        """The lines from this one to the next that matches; 0 for never."""
        lines = self.standard.lines
        return ((self.compare_line - line) % lines or lines) if self.compare_line < lines else 0

    def _collision_wait(self, register: int, line: int) -> int:
        """Likewise. Only the first collision since the register was read makes a request."""
        lines = self.standard.lines
        if self.registers[register] or not self._collisions(register, line, line + lines):
            return 0
        return bisect_left(range(lines), 1, key=lambda wait: self._collisions(register, line, line + wait))

    def _settle(self, time: int) -> None:
        """Store the requests so far."""
        line = self.standard.line_at(time)
        if 0 < self._raster_wait(self.compared) <= line - self.compared:
            self.registers[reg.INTERRUPT_REQUEST] |= reg.RASTER_IRQ
        self.compared = max(line, self.compared)
        self.catch_up(time)

    # Collisions

    def catch_up(self, time: int) -> None:
        """Store the collisions so far. The machine calls this before it changes what the chip sees."""
        if not self.registers[reg.SPRITE_ENABLE]:
            return
        line = self.standard.line_at(time)
        long_ago = line - _UNWATCHED_STEP * self.standard.lines
        for index, register in enumerate(_COLLISIONS):
            if (
                line < self.watched[index]
                or self.checked[index] <= long_ago
                or self.registers[reg.INTERRUPT_ENABLE] & _COLLISION_IRQS[register]
            ):
                self._check(register, line)

    def _take_collisions(self, register: int, line: int) -> int:
        """Reading clears the register. As the reference machine has it, that withdraws the request too."""
        self._watch(register, line)
        value = self.registers[register]
        self.registers[register] = 0
        self.registers[reg.INTERRUPT_REQUEST] &= ~_COLLISION_IRQS[register]
        return value

    def _watch_both(self, line: int) -> None:
        for register in _COLLISIONS:
            self._watch(register, line)

    def _watch(self, register: int, line: int) -> None:
        self._check(register, line)
        self.watched[register - reg.SPRITE_COLLISION] = line + _WATCHED_FRAMES * self.standard.lines

    def _check(self, register: int, line: int) -> None:
        index = register - reg.SPRITE_COLLISION
        start = self.checked[index]
        if line > start:
            self.checked[index] = line
            if found := self._collisions(register, start, line):
                if not self.registers[register]:
                    self.registers[reg.INTERRUPT_REQUEST] |= _COLLISION_IRQS[register]
                self.registers[register] = found

    def _collisions(self, register: int, start: int, end: int) -> int:
        """What the register will hold once the beam has passed these lines."""
        registers = self.registers
        known = registers[register]
        if not registers[reg.SPRITE_ENABLE] & ~known:
            return known
        met = collisions.passed(registers, self.standard, start, end)
        if register == reg.BACKGROUND_COLLISION:
            return collisions.with_foreground(met, known, registers, self.memory) if met else known
        if len(met) < 2:
            return known
        return collisions.with_sprites(met, known, registers, self.standard, self.memory)
