"""Which vectors a program has pointed elsewhere, and calls through them.

A vector goes by the name of the entry that it leads to at power-on. While none has moved, nothing here runs.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from basic.core.errors import UnsupportedError
from basic.core.memory import word
from emu.chips.mos6502 import CARRY, Registers
from emu.machines.cbm.kernal.edition import Vector
from emu.machines.cbm.processor import Processor


class Hooks:
    def __init__(self, processor: Processor) -> None:
        self._processor = processor
        kernal = processor.kernal
        self._entries = kernal.entries
        self.vectors = {name: vector for vector, name in kernal.basic_vectors.items()}
        self.vectors |= {each.name: kernal.area.iopen + each for each in Vector if each is not Vector.BREAK}
        self.moved: frozenset[str] = frozenset()
        self.live = self.moved  # those that are to be called now, which is only while BASIC is running
        for vector in self.vectors.values():
            processor.memory.watch(range(vector, vector + 2), self.refresh)

    def refresh(self) -> None:
        self.moved = frozenset(name for name in self.vectors if self.target(name) != self._entries[name])
        self.live &= self.moved
        self._processor.clock.end_slice()

    def target(self, name: str) -> int:
        return word(self._processor.ram, self.vectors[name])

    def pass_on(self, name: str) -> None:
        """The program's code has gone on to the usual entry, which must not come back to it."""
        self.live -= {name}

    @contextmanager
    def passing_on(self, name: str) -> Iterator[None]:
        self.pass_on(name)
        try:
            yield
        finally:
            self.live |= {name} & self.moved

    def try_call(self, name: str, cpu: Registers) -> bool:
        """False if it has to wait for a key."""
        cpu.pc = self.target(name)
        return self._processor.call(cpu)

    def call(self, name: str, a: int = 0, x: int = 0, y: int = 0, carry: bool = False) -> Registers:
        cpu = Registers(x=x, y=y)
        cpu.give(a)
        cpu.flag(CARRY, carry)
        if not self.try_call(name, cpu):
            self._processor.abandon()
            raise UnsupportedError(f"code at the vector ${self.vectors[name]:04X} cannot wait for a key")
        return cpu
