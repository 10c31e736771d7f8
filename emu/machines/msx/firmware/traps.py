"""The event traps. The interrupt handler marks one as pending, and the interpreter calls its subroutine."""

from __future__ import annotations

from collections.abc import Mapping

from basic.core.memory import set_word, word
from basic.core.program import DIRECT
from emu.machines.machine import Machine
from emu.machines.msx.firmware.workarea import FNKFLG, ONGSBF, TRPTBL

# The traps, in their order in TRPTBL, which is their order of precedence
KEY_TRAP = 0  # ten of them
STOP_TRAP = 10
SPRITE_TRAP = 11
STRIG_TRAP = 12  # five
INTERVAL_TRAP = 17
TRAP_SIZE = 3
SPRITE_STATE = TRPTBL + TRAP_SIZE * SPRITE_TRAP
INTERVAL_STATE = TRPTBL + TRAP_SIZE * INTERVAL_TRAP
TABLE_END = TRPTBL + TRAP_SIZE * 26

# The bits of a trap's state
TRAP_ON = 0x01
TRAP_STOPPED = 0x02
TRAP_PENDING = 0x04
READY = TRAP_ON | TRAP_PENDING


class Traps:
    """A view of TRPTBL."""

    numbers: Mapping[str, range] = {
        "KEY": range(KEY_TRAP, STOP_TRAP),
        "STOP": range(STOP_TRAP, SPRITE_TRAP),
        "SPRITE": range(SPRITE_TRAP, STRIG_TRAP),
        "STRIG": range(STRIG_TRAP, INTERVAL_TRAP),
        "INTERVAL": range(INTERVAL_TRAP, INTERVAL_TRAP + 1),
    }

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._ram = machine.ram

    def clear(self) -> None:
        self._ram[TRPTBL:TABLE_END] = bytes(TABLE_END - TRPTBL)
        self._ram[FNKFLG : FNKFLG + STOP_TRAP] = bytes(STOP_TRAP)
        self._ram[ONGSBF] = 0

    def state(self, trap: int) -> int:
        return self._ram[TRPTBL + TRAP_SIZE * trap]

    def set_state(self, trap: int, state: int) -> None:
        self._ram[TRPTBL + TRAP_SIZE * trap] = state
        self._ram[ONGSBF] = self._states().count(READY)

    def line(self, trap: int) -> int:
        """The address of its subroutine, or zero."""
        return word(self._ram, TRPTBL + TRAP_SIZE * trap + 1)

    def set_line(self, trap: int, address: int) -> None:
        set_word(self._ram, TRPTBL + TRAP_SIZE * trap + 1, address)

    def switch(self, trap: int, setting: str) -> None:
        state = self.state(trap)
        self.set_state(
            trap, {"ON": state & TRAP_PENDING | TRAP_ON, "STOP": state | TRAP_STOPPED}.get(setting, 0)
        )
        if trap < STOP_TRAP:
            self._ram[FNKFLG + trap] = self.state(trap) & TRAP_ON

    def is_on(self, trap: int) -> bool:
        return bool(self.state(trap) & TRAP_ON)

    def signal(self, trap: int) -> None:
        """Its event has happened."""
        ram, address = self._ram, TRPTBL + trap * TRAP_SIZE
        state = ram[address]
        if state & TRAP_ON:
            ram[address] = state | TRAP_PENDING
            if state == TRAP_ON:
                ram[ONGSBF] = ram[ONGSBF] + 1 & 0xFF
                self._machine.clock.end_slice()

    def program_is_running(self) -> bool:
        return self._machine.basic.line_number != DIRECT

    def stop_is_trapped(self) -> bool:
        return bool(self.is_on(STOP_TRAP) and self.line(STOP_TRAP)) and self.program_is_running()

    def take(self) -> int | None:
        """The first trap that is ready and has a subroutine. It is stopped until that returns."""
        while (trap := self._states().find(READY)) >= 0:
            if self.line(trap):
                self.set_state(trap, TRAP_ON | TRAP_STOPPED)
                return trap
            self.set_state(trap, TRAP_ON)
        self._ram[ONGSBF] = 0
        return None

    def resume(self, trap: int) -> None:
        self._machine.catch_up()  # events until now found it stopped
        self.set_state(trap, self.state(trap) & ~TRAP_STOPPED)
        if self._ram[ONGSBF]:
            self._machine.clock.end_slice()

    def _states(self) -> bytearray:
        return self._ram[TRPTBL:TABLE_END:TRAP_SIZE]
