"""Tables of ROM routines, by the names that each machine's `entries` give addresses to."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from basic.core.errors import UnsupportedError
from basic.core.memory import word
from emu.chips.mos6502 import Registers
from emu.machines.cbm.kernal.edition import Vector
from emu.machines.cbm.machine import Commodore

M = TypeVar("M", bound=Commodore)

# A routine gives the entry or the address at which to go on, or None to return to its caller.
Routine = Callable[[M, Registers], str | int | None]

WAITING = "waiting for a key"  # a routine gives this to be called again


class Routines(Generic[M]):
    def __init__(self, *others: Routines[Any]) -> None:
        self.by_name: dict[str, Routine[M]] = {}
        for other in others:
            self.by_name.update(other.by_name)

    def __call__(self, *names: str) -> Callable[[Routine[M]], Routine[M]]:
        def register(routine: Routine[M]) -> Routine[M]:
            self.by_name.update(dict.fromkeys(names, routine))
            return routine

        return register

    def in_turn(self, name: str, *steps: str) -> None:
        """Add a routine that is made of others."""

        @self(name)
        def routine(machine: M, cpu: Registers) -> None:
            for step in steps:
                self.by_name[step](machine, cpu)

    def leading(self, name: str, entry: str) -> None:
        """Add a routine that only goes on to another."""
        self.by_name[name] = lambda machine, cpu: entry

    def leaving(self, *names: str) -> Callable[[Routine[M]], Routine[M]]:
        """For a routine that goes into BASIC and never returns."""

        def register(routine: Routine[M]) -> Routine[M]:
            @self(*names)
            def leave(machine: M, cpu: Registers) -> int:
                machine.processor.leave()
                routine(machine, cpu)
                return cpu.pc

            return routine

        return register

    def serve(self, machine: M, cpu: Registers) -> bool:
        """Do what the ROM at `cpu.pc` does. False if it must wait for a key."""
        kernal, clock = machine.kernal, machine.clock
        machine.catch_up()
        target: str | int | None
        if name := kernal.jump_table.get(cpu.pc):
            target = word(machine.ram, kernal.vector_of[name]) if name in kernal.vector_of else name
        elif (name := kernal.name_at.get(cpu.pc)) in self.by_name:
            target = self._call(name, machine, cpu)
        else:
            named = f" ({name})" if name else ""
            raise UnsupportedError(f"the ROM routine at ${cpu.pc:04X}{named} is not provided")
        if target == WAITING:
            return False
        if target is None:
            clock.now += kernal.costs.KERNAL_CALL
            cpu.pc = cpu.pull_address(machine.ram) + 1 & 0xFFFF
        else:
            clock.now += kernal.costs.JUMP
            cpu.pc = kernal.entries[target] if isinstance(target, str) else target
        return True

    def _call(self, name: str, machine: M, cpu: Registers) -> str | int | None:
        if name not in machine.hooks.live or name not in Vector.__members__:
            return self.by_name[name](machine, cpu)
        with machine.hooks.passing_on(name):
            return self.by_name[name](machine, cpu)
