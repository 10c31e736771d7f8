"""Memory as PEEK, POKE and the processor reach it: RAM, ROM, the chips, and the variables of the interrupt.

BASIC keeps its variables in Python, so plain RAM is read and written by way of the interpreter.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable

from basic.core.memory import MEMORY_SIZE
from emu.machines.cbm.hardware import CHIP, MIRROR, ROM, WATCHED, Hardware
from emu.machines.cbm.kernal.interrupts import NEVER, Interrupts
from emu.machines.machine import Machine

_NOT_RAM = re.compile(b"[%c%c%c]" % (ROM, CHIP, MIRROR))  # in a memory map


class Memory:
    def __init__(self, machine: Machine, hardware: Hardware, interrupts: Interrupts) -> None:
        self.machine = machine
        self.hardware = hardware
        self.interrupts = interrupts
        self.ram = machine.ram
        self.clock = machine.clock
        self._vectors = {vector + half for vector in interrupts.vectors for half in (0, 1)}
        self._after_write: dict[int, Callable[[], None] | None] = {}
        self.watch((*interrupts.variables, *self._vectors))
        self.watch(interrupts.deadline_variables, self.clock.end_slice)
        self.watch((interrupts.kernal.area.ndx,), interrupts.keyboard.top_up)

    def watch(self, addresses: Iterable[int], after_write: Callable[[], None] | None = None) -> None:
        for address in addresses:
            self.hardware.map[address] = self.hardware.basic_map[address] = WATCHED
            self._after_write[address] = after_write

    def read(self, address: int, kind: int) -> int:
        """`kind` is what the reader's map says of the address."""
        if kind == ROM:
            return self.hardware.rom[address]
        if kind == WATCHED:
            self.machine.catch_up()
        elif kind == CHIP:
            return self.hardware.read(address, self._time_for(address))
        elif kind == MIRROR:
            address &= self.hardware.ram_mask
            return self.read(address, self.hardware.map[address])
        else:
            self.machine.basic.expose(address, 1)
        return self.ram[address]

    def write(self, address: int, value: int, kind: int) -> None:
        if kind == CHIP:
            self._write_chip(address, value)
        elif kind == WATCHED:
            self._write_watched(address, value)
        elif address > self.hardware.ram_mask:
            address &= self.hardware.ram_mask
            self.write(address, value, self.hardware.map[address])
        else:
            self.machine.basic.store(address, value)

    def _time_for(self, address: int) -> int:
        """The present, with the interrupt's work on this register done."""
        interrupts, time = self.interrupts, self.clock.time
        if interrupts.ordinary:
            if time >= interrupts.due and interrupts.affects(address):
                interrupts.catch_up()
                time = self.clock.time
            interrupts.settle(address, time)
        return time

    def _write_watched(self, address: int, value: int) -> None:
        self.machine.catch_up()
        if address in self._vectors:
            self.interrupts.hand_to_processor()
        self.ram[address] = value
        if follow_up := self._after_write.get(address):
            follow_up()

    def _write_chip(self, address: int, value: int) -> None:
        hardware, interrupts = self.hardware, self.interrupts
        time = self._time_for(address)
        if hardware.times_interrupts(address):
            interrupts.hand_to_processor()
            hardware.write(address, value, self.clock.time)
            interrupts.look_ahead()
        else:
            hardware.write(address, value, time)

    # As PEEK sees it

    def next_change(self, address: int) -> int:
        """The value of `clock.now` before which only the host can change this byte."""
        clock, interrupts = self.clock, self.interrupts
        times = [interrupts.due if interrupts.ordinary else interrupts.next_request]
        if self.hardware.basic_map[address] == CHIP:
            times.append(self.hardware.next_change(address, clock.time))
        return min([clock.due, *(clock.now_at(time) for time in times if time is not None and time < NEVER)])

    def inspect(self, address: int, count: int, sees_rom: bool) -> bytes:
        """At the viewer's time, without disturbing anything."""
        machine, hardware = self.machine, self.hardware
        end, mask = min(address + count, MEMORY_SIZE), hardware.ram_mask
        if end > mask + 1:
            machine.basic.expose(0, mask + 1)
        machine.basic.expose(address, end - address)
        ram = machine.as_seen(self.ram)
        data = ram[address:end]
        for found in _NOT_RAM.finditer(hardware.basic_map, address, end):
            at, kind = found.start(), found[0][0]
            if kind == CHIP:
                self.interrupts.settle(at, machine.time)
                data[at - address] = hardware.inspect(at, machine.time)
            else:
                data[at - address] = hardware.rom[at] if kind == ROM and sees_rom else ram[at & mask]
        return bytes(data)
