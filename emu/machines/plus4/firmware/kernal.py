"""The Plus/4's KERNAL, put together, and what it sets up at a reset."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from basic.core.memory import MEMORY_SIZE, set_word, word_bytes
from emu.chips import ted
from emu.machines.cbm.hardware import RAM, ROM
from emu.machines.cbm.kernal.edition import FLAG
from emu.machines.cbm.kernal.rom import jump, place
from emu.machines.cbm.machine import Commodore
from emu.machines.plus4.firmware import workarea
from emu.machines.plus4.firmware.console import INKS, Plus4Console
from emu.machines.plus4.firmware.edition import KERNAL
from emu.machines.plus4.firmware.entries import ENTRIES
from emu.machines.plus4.firmware.interrupts import RasterInterrupts
from emu.machines.plus4.firmware.keyboard import FUNCTION_TEXTS, Plus4Keyboard
from emu.machines.plus4.firmware.screen import WindowScreen
from emu.machines.plus4.firmware.window import ROW_STARTS, ROWS
from emu.machines.plus4.firmware.workarea import AREA, FETCH_BANK, STPFLG, TEDSCN
from emu.machines.plus4.hardware.board import BANK_STATUS, IO, RAM_ON, Board

if TYPE_CHECKING:
    from emu.machines.picture import Picture

_RAM_START = 0x1000
_RESET_CODE = 10  # bytes that are kept at the end of the RAM
_CLEARED = range(2, 0x100), range(0x200, 0x500), range(0x700, 0x800)  # the rest keeps what it came up with
_WARM = 0xA5
_REVISION, _PAL = 0xFF80, 0x80
_SWITCH_TO_RAM = b"\x8d" + word_bytes(RAM_ON)  # as an instruction
_LOAD_A = 0xA9
_FETCH_SIZE = 11  # of each of the routines from INDTXT on


class Plus4Firmware(Commodore):
    kernal = KERNAL
    unprinted = re.compile(rb"\x1b+.?|[\x00-\x1f\x80-\x9f]", re.DOTALL)

    hardware: Board
    screen: WindowScreen
    console: Plus4Console
    interrupts: RasterInterrupts

    def build_firmware(self) -> None:
        self.keyboard = Plus4Keyboard(self, self.hardware, KERNAL)
        self.screen = WindowScreen(self.hardware)
        self.console = Plus4Console(self.screen, KERNAL)
        self.interrupts = RasterInterrupts(self.hardware, self.keyboard, KERNAL)
        self.paused = False  # something was printed after Ctrl-S
        pages = bytes(TEDSCN + start >> 8 for start in ROW_STARTS[:ROWS])
        place(
            self.rom, {KERNAL.row_table + ROWS: pages, _REVISION: bytes([5 if self.setup.ntsc else 5 | _PAL])}
        )

    # Setting up

    def reset_memory(self) -> None:
        ram, size = self.ram, self.hardware.ram_mask + 1
        place(ram, {cleared.start: bytes(len(cleared)) for cleared in _CLEARED})
        ram[workarea.KYNDX] = ram[workarea.KEYIDX] = 0
        set_word(ram, AREA.memstr, _RAM_START)
        set_word(ram, AREA.msiz, IO if size == MEMORY_SIZE else size - _RESET_CODE)
        keys = bytes(map(len, FUNCTION_TEXTS)) + b"".join(FUNCTION_TEXTS)
        place(ram, {workarea.KEYBUF: keys, workarea.COLKEY: INKS})
        ram[workarea.DEJAVU] = _WARM
        ram[workarea.FFRMSK] = ted.FETCH_FROM_ROM
        ram[workarea.VMBMSK] = 0x18  # the page of a bitmap's luminances
        ram[AREA.msgflg] = FLAG

    def reset_basic_area(self) -> None:
        """BASIC's routines in RAM only lead to the ROM's entries."""
        super().reset_basic_area()
        fetch = jump(ENTRIES["FETCH"])
        contents = {
            workarea.ADRAY1: word_bytes(ENTRIES["FLPINT"]),
            workarea.ADRAY2: word_bytes(ENTRIES["GIVAYF"]),
            workarea.CHRGET: jump(ENTRIES["CHRGET"]),
            workarea.CHRGOT: jump(ENTRIES["CHRGOT"]),
            workarea.INDSUB: fetch,
            FETCH_BANK: _SWITCH_TO_RAM,
        }
        for index, pointer in enumerate(workarea.FETCHED_THROUGH):
            contents[workarea.INDTXT + index * _FETCH_SIZE] = bytes([_LOAD_A, pointer]) + fetch
        place(self.ram, contents)
        self.vectors.watch_jump(workarea.CHRGET)

    def reset_editor(self) -> None:
        self.ram[workarea.GRAPHM] = 0
        super().reset_editor()

    def recover(self) -> None:
        self.hardware.rom_visible = True
        super().recover()

    # PEEK and POKE switch the ROM out, and back in afterwards.

    def peek_sees_rom(self) -> bool:
        """Listings patch PEEK's routine so that it fails to, and then copy the font."""
        return not self.ram.startswith(_SWITCH_TO_RAM, FETCH_BANK)

    def peek_mapped(self, address: int, kind: int) -> int:
        if kind == ROM and not self.peek_sees_rom():
            address &= self.hardware.ram_mask
            return self.memory.read(address, RAM)
        return super().peek_mapped(address, kind) & ~(ted.ROM_VISIBLE * (address == BANK_STATUS))

    def poke_mapped(self, address: int, value: int, kind: int) -> None:
        if address != RAM_ON:
            self.memory.write(address, value, kind)

    # Ctrl-S

    def show(self, text: bytes) -> None:
        if self.ram[STPFLG] and text:
            self.paused = True
            self.clock.end_slice()
        if self.editor.waiting:
            self.editor.stop_waiting()
        self.console.write(text)

    def run_basic(self) -> bool:
        if self.paused and not self.processor.masked:  # it must not hold up the interrupt that will end it
            if self.ram[STPFLG]:
                return True
            self.paused = False
        return super().run_basic()

    # Scrolls, as the viewer sees them

    def execute(self) -> bool:
        self.screen.scrolls.clear()  # the viewer's time is still to come, so these are past
        return super().execute()

    def serve_interrupts(self, time: int) -> None:
        super().serve_interrupts(time)
        self.screen.forget_scrolls(self.clock.now_at(time))

    def as_seen(self, memory: bytearray) -> bytearray:
        memory, now = super().as_seen(memory), self.clock.now_at(self.time)
        scroll = next((scroll for scroll in self.screen.scrolls if now < scroll.end), None)
        return scroll.view(memory, now) if scroll else memory

    def picture(self) -> Picture:
        self.hardware.expose_video()
        return super().picture()

    def joystick(self, port: int) -> int:
        self.polls += 1
        self.hardware.joysticks_read |= 1 << port
        return self.hardware.switches.joystick(port)
