"""The KERNAL of the VIC-20 and the C64, put together."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, ClassVar
from zlib import crc32

from basic.core.memory import set_word, word_bytes
from emu.machines.cbm.classic import workarea
from emu.machines.cbm.classic.edition import ClassicEdition
from emu.machines.cbm.classic.hardware import ClassicHardware
from emu.machines.cbm.classic.interrupts import TimerInterrupts
from emu.machines.cbm.classic.screen import LinkedScreen
from emu.machines.cbm.classic.workarea import AREA, BLNSW
from emu.machines.cbm.kernal.console import COLOURS, Console
from emu.machines.cbm.kernal.edition import CINV, FLAG
from emu.machines.cbm.kernal.keyboard import Keyboard
from emu.machines.cbm.kernal.rom import jump, keywords, place
from emu.machines.cbm.machine import Commodore
from emu.machines.machine import Setup

if TYPE_CHECKING:
    from emu.machines.picture import Picture

_CLEARED = range(2, 0x100), range(0x200, 0x400)
_LOAD_ABSOLUTE = 0xAD
_MESSAGES, _READY = 0x019E, 0x0376  # from the start of BASIC's ROM


class ClassicFirmware(Commodore):
    kernal: ClassVar[ClassicEdition]

    hardware: ClassicHardware
    screen: LinkedScreen

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        basic, start = self.basic, self.kernal.basic_rom
        self.screen.cells.is_basics = basic.keeps
        messages = keywords(list(basic.messages.values())[:-1])  # BREAK is not in the table
        place(self.rom, {start + _MESSAGES: messages, start + _READY: basic.ready_text + b"\0"})

    def build_firmware(self) -> None:
        self.keyboard = Keyboard(self, self.hardware, self.kernal)
        self.screen = LinkedScreen(self, self.hardware, self.kernal)
        self.console = Console(self.screen, self.hardware, self.kernal)
        self.interrupts = TimerInterrupts(self.keyboard, self.screen)
        kernal = self.kernal
        starts = word_bytes(kernal.entries["INIT"]) + word_bytes(kernal.entries["PANIC"])
        place(self.rom, {kernal.basic_rom: starts, kernal.colour_table: COLOURS[: kernal.colours]})
        for vector, name in kernal.vectors.items():
            set_word(self.rom, kernal.vector_table + vector - CINV, kernal.entries[name])

    def reset_memory(self) -> None:
        ram, hardware = self.ram, self.hardware
        place(ram, {cleared.start: bytes(len(cleared)) for cleared in _CLEARED})
        set_word(ram, workarea.TAPE1, workarea.TBUFFR)
        set_word(ram, AREA.memstr, hardware.memory.start)
        set_word(ram, AREA.msiz, hardware.memory.stop)
        ram[AREA.hibase], ram[AREA.msgflg] = hardware.screen >> 8, FLAG

    def reset_basic_area(self) -> None:
        """BASIC's routine in RAM only leads to the ROM's entries. The text pointer is an operand in it."""
        super().reset_basic_area()
        entries = self.kernal.entries
        contents = {
            workarea.ADRAY1: word_bytes(entries["FLPINT"]),
            workarea.ADRAY2: word_bytes(entries["GIVAYF"]),
            workarea.CHRGET: jump(entries["CHRGET"]),
            workarea.CHRGOT: jump(0, _LOAD_ABSOLUTE) + jump(entries["CHRGOT"]),
        }
        place(self.ram, contents)
        self.vectors.watch_jump(workarea.CHRGET)
        self.vectors.watch_jump(workarea.CHRGOT + 3)

    def reset_editor(self) -> None:
        super().reset_editor()
        if self.kernal.pal_flag:
            self.ram[self.kernal.pal_flag] = not self.setup.ntsc

    def show(self, text: bytes) -> None:
        if not self.ram[BLNSW]:  # the cursor must first blink where it has been
            self.catch_up()
        self.hardware.before_printing()
        super().show(text)

    def poke(self, address: int, value: int) -> None:
        if kind := self._basic_map[address]:
            self.memory.write(address, value, kind)
            return
        if self.hardware.watches_memory:
            self.hardware.before_printing()
        self.basic.store(address, value)

    def execute(self) -> bool:
        self.screen.rows.scrolls.clear()
        return super().execute()

    def inspect(self, address: int, count: int) -> bytes:
        with self._amid_scroll():
            return super().inspect(address, count)

    def picture(self) -> Picture:
        with self._amid_scroll():
            return super().picture()

    @contextmanager
    def _amid_scroll(self) -> Iterator[None]:
        """Put back for a moment the rows that have not yet moved at the viewer's time."""
        now, colours = self.clock.now_at(self.time), self.hardware.colour_ram
        scroll = next((each for each in self.screen.rows.scrolls if each.end > now), None)
        if scroll is None:
            yield
            return
        screen = slice(scroll.screen, scroll.screen + len(scroll.codes))
        kept, first = (self.ram[screen], colours[:]), scroll.screen % len(colours)
        self.ram[screen] = scroll.view(scroll.codes, now)
        colours[first : first + len(scroll.colours)] = scroll.view(scroll.colours, now)
        try:
            yield
        finally:
            self.ram[screen], colours[:] = kept

    def read_timers(self) -> bytes:
        """Real statements vary by many cycles and costs do not, so RND(0) would fall into patterns."""
        lowest, *others = super().read_timers()
        return bytes((lowest ^ crc32(self.clock.now.to_bytes(8)) & 0xFF, *others))

    def switch(self, key: str, down: bool) -> None:
        if key != "restore":
            super().switch(key, down)
        elif down:
            self.interrupts.hand_to_processor()
            self.processor.nmi = True
