"""The Z80 as an MSX wires it: to the slots, the ports, the VDP's interrupt and the clock."""

from __future__ import annotations

from collections.abc import Callable

from basic.core.memory import MEMORY_SIZE
from basic.core.tasks import Progress
from emu.chips.z80 import Z80
from emu.machines.msx.firmware import costs
from emu.machines.msx.firmware.bios import Bios
from emu.machines.msx.hardware.board import PSG_PORTS, VDP_DATA
from emu.machines.msx.hardware.slots import FOR_BASIC, ROM_SIZE, ROM_SLOT, Indirect

_CLOCK = 3.579545  # in megahertz
_PAGE_SIZE = 0x4000
_CHUNK = 64  # bytes of BASIC's variables that are brought up to date together


class Core(Z80):
    _marked: Indirect

    def __init__(self, bios: Bios, indirect: Callable[[], Indirect]) -> None:
        super().__init__(bios.ram, self._read, bios.slots.write, bios.inp, self._out)
        self.im = 1
        self.bios = bios
        self.spare_time = 0  # thousandths of a microsecond that have not been charged
        self._indirect = indirect
        self._charged = self._rate = 0
        self._map_memory()

    def run_to_rom(self) -> Progress | None:
        """Until the clock is due. None if it has come to the ROM first."""
        clock, chip = self.bios.clock, self.bios.video.vdp
        while clock.now < clock.due:
            if self.bios.slots.selected != self._selected:
                self._map_memory()
            in_rom = self._rom_pages[self.pc // _PAGE_SIZE]
            # With interrupts refused, none of the time goes to them.
            self._rate = (
                costs.THOUSAND_CYCLES if self.iff1 else round(1000 / _CLOCK * self.bios.interrupts.pace)
            )
            if self.iff1 and chip.interrupt_pending:
                if in_rom and self.just_enabled:
                    return None  # the instruction after EI comes first, and it is the ROM's
                self.advance(interrupt=True)
            elif self.halted:
                return Progress.BLOCKED
            elif in_rom:
                return None
            else:
                left = (clock.due - clock.now) * 1000 - self.spare_time
                self.run(self.cycles - (-left // self._rate), self._rom_pages)
            self._charge()
        return Progress.BUSY

    def basic_has_run(self) -> None:
        if self._exposed or self._indirect() != self._marked:
            self._map_memory()

    def _charge(self) -> None:
        whole, self.spare_time = divmod(self.spare_time + (self.cycles - self._charged) * self._rate, 1000)
        self.bios.clock.now += whole
        self._charged = self.cycles

    def _out(self, port: int, value: int) -> None:
        if port & 0xFF == VDP_DATA:
            self.bios.video.vdp.write_data(value)
            return
        self._charge()
        self.bios.out(port, value)
        if port & 0xFF not in PSG_PORTS:
            self.limit = 0  # the slots or the interrupt may have changed

    def _read(self, address: int) -> int:
        slots, variables = self.bios.slots, self._marked.variables
        if address in variables and slots.selected == FOR_BASIC:
            start, end = max(address - _CHUNK // 2, variables.start), min(address + _CHUNK, variables.stop)
            self.bios.machine.basic.expose(start, end - start)
            self.indirect_reads[start:end], self._exposed = bytes(end - start), True
        return slots.read(address)

    def _map_memory(self) -> None:
        slots = self.bios.slots
        self._selected, self._exposed = slots.selected, False
        self._marked = indirect = self._indirect()
        pages = [range(start, start + _PAGE_SIZE) for start in range(0, MEMORY_SIZE, _PAGE_SIZE)]
        self._rom_pages = [page.start < ROM_SIZE and slots.slot_at(page.start) == ROM_SLOT for page in pages]
        switched = [
            page for number, page in enumerate(pages) if (slots.selected ^ FOR_BASIC) >> 2 * number & 3
        ]
        for marks, spans in (self.indirect_reads, indirect.reads), (self.indirect_writes, indirect.writes):
            marks[:] = bytes(MEMORY_SIZE)
            for span in *spans, indirect.variables, *switched:
                marks[span.start : span.stop] = b"\1" * len(span)
